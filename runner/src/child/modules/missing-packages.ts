import type { Bundle } from "@zonda/core/dags";
import { modulesOf } from "../../protocol/bundle-modules.ts";

const WORD = /[\p{ID_Continue}$]+/gu;
/** What turns a value into text, a number or a list. No placeholder can answer for those. */
const CONVERSIONS = new Set<unknown>([Symbol.toPrimitive, Symbol.iterator, Symbol.asyncIterator, "toJSON"]);

/**
 * Lets a notifier tell of a failure although its file can't be loaded here. Each package that failed the load is replaced
 * by a placeholder. The top level may read and call that, as in `new pg.Pool()`. Any later use throws the package's error.
 */
export class MissingPackages {
  isLoading = true;
  readonly #bundle: Bundle;
  /** The specifier of each import that threw, by what it threw. */
  readonly #failures = new Map<unknown, string>();
  readonly #placeholders = new Map<string, object>();

  constructor(bundle: Bundle) {
    this.#bundle = bundle;
  }

  get replaced(): string[] {
    return [...this.#placeholders.keys()];
  }

  noteFailure(specifier: string, error: unknown): void {
    if (this.isLoading) this.#failures.set(error, specifier);
  }

  /** Says whether there was a package to replace. One whose failure the file catches never comes here, and stays missing. */
  replaceCauseOf(error: unknown): boolean {
    const specifier = this.#failures.get(error);
    if (specifier === undefined || this.#placeholders.has(specifier)) return false;
    this.#placeholders.set(specifier, this.#placeholder(error instanceof Error ? error.message : String(error)));
    return true;
  }

  forRequire(specifier: string): object | undefined {
    return this.#placeholders.get(specifier);
  }

  /** An ES module must list its exports. Whatever name the bundle takes from it is among the words of its code. */
  forImport(specifier: string): object | undefined {
    const placeholder = this.#placeholders.get(specifier);
    if (!placeholder) return undefined;
    const names = new Set(modulesOf(this.#bundle).modules.flatMap(({ code }) => code.match(WORD) ?? []));
    names.add("default").delete("then");
    return Object.fromEntries([...names].map((name) => [name, placeholder]));
  }

  #placeholder(message: string): object {
    const fail = (): never => {
      throw Object.assign(new Error(message), { name: "ImportError" });
    };
    const use = (): object => (this.isLoading ? placeholder : fail());
    // A bound function can be called with `new`, and has no property that a proxy must tell the truth about.
    const placeholder: object = new Proxy(Object.bind(undefined), {
      apply: use,
      construct: use,
      get(_, key) {
        if (CONVERSIONS.has(key)) return fail();
        return key === "then" || typeof key === "symbol" ? undefined : use();
      },
      has: (_, key) => typeof key === "string" && Boolean(use()),
      ownKeys: fail,
    });
    return placeholder;
  }
}
