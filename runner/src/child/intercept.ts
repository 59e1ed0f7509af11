type Seen = (self: unknown, args: unknown[], returned: unknown) => void;

/** Has `replacement` called in the place of one of Node's own methods, which keeps its properties. */
export function intercept(
  owner: object,
  method: string,
  replacement: (original: () => unknown, self: unknown, args: unknown[]) => unknown,
): void {
  const original: unknown = Reflect.get(owner, method);
  if (typeof original !== "function") throw new TypeError(`Node has no ${method}().`);
  const intercepted = new Proxy(original, {
    apply: (target, self, args) => replacement(() => Reflect.apply(target, self, args), self, args),
  });
  Reflect.set(owner, method, intercepted);
}

/** Has `seen` called after each call of a method, even one that throws. */
export function observe(owner: object, method: string, seen: Seen): void {
  intercept(owner, method, (original, self, args) => {
    let returned: unknown;
    try {
      return (returned = original());
    } finally {
      seen(self, args, returned);
    }
  });
}

/** For an observer. True, for one, where `fetch` keeps its idle connections. Zonda's own frames are not in a stack. */
export function isCalledByNode(): boolean {
  return new Error().stack?.split("\n")[1]?.includes("node:") ?? true;
}
