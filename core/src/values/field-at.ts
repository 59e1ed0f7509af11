import { Declared } from "./declared.ts";

/** Reads like `?.`. A part of what is declared secret, or plain, is so too. */
export function fieldAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce(fieldOf, root);
}

function fieldOf(value: unknown, key: string): unknown {
  if (!(value instanceof Declared)) return value == null ? undefined : Reflect.get(Object(value), key);
  const field = fieldOf(value.value, key);
  return field instanceof Declared ? field : new Declared(value.isSecret, field);
}
