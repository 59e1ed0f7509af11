import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { callable, variadic } from "../python/callable.ts";
import { dictOf } from "../python/members.ts";
import { isEqual, operate } from "../python/operators.ts";
import { elementsOf, entriesOf, isDict, ownField, PyObject, str, wholeOf } from "../python/values.ts";

/** The variables of a template, of one turn of a loop, or of one call of a macro. */
export class Scope {
  readonly #parent: Scope | undefined;
  readonly #variables: Map<string, unknown>;

  constructor(parent?: Scope, variables: Iterable<[string, unknown]> = []) {
    this.#parent = parent;
    this.#variables = new Map(variables);
  }

  get(name: string): unknown {
    if (this.#variables.has(name)) return this.#variables.get(name);
    return this.#parent ? this.#parent.get(name) : ownField(GLOBALS, name);
  }

  set(name: string, value: unknown): void {
    this.#variables.set(name, value);
  }
}

/** The one thing whose fields a loop can set for what comes after it. */
export class Namespace extends PyObject {
  readonly fields: Map<unknown, unknown>;

  constructor(entries: [unknown, unknown][]) {
    super();
    this.fields = new Map(entries);
  }

  attribute(name: string): unknown {
    return this.fields.get(name);
  }

  toString(): string {
    return `<Namespace ${str(this.fields)}>`;
  }
}

/** A loop's `loop`. */
export class Loop extends PyObject {
  at = 0;
  readonly #items: unknown[];
  #lastSeen: unknown[] | undefined;

  constructor(items: unknown[]) {
    super();
    this.#items = items;
  }

  override get names(): string[] {
    return Object.keys(Loop.#ATTRIBUTES);
  }

  attribute(name: string): unknown {
    return ownField(Loop.#ATTRIBUTES, name)?.(this, this.#items);
  }

  toString(): string {
    return `<LoopContext ${this.at + 1}/${this.#items.length}>`;
  }

  static readonly #ATTRIBUTES: Record<string, (loop: Loop, items: unknown[]) => unknown> = {
    index: ({ at }) => at + 1,
    index0: ({ at }) => at,
    revindex: ({ at }, { length }) => length - at,
    revindex0: ({ at }, { length }) => length - at - 1,
    first: ({ at }) => at === 0,
    last: ({ at }, { length }) => at === length - 1,
    length: (_, { length }) => length,
    previtem: ({ at }, items) => items[at - 1],
    nextitem: ({ at }, items) => items[at + 1],
    cycle: ({ at }) => variadic([], (_, values) => values[wholeOf(operate("%", at, values.length))]),
    changed: (loop) =>
      variadic([], (_, values) => {
        const hasChanged = !isEqual(loop.#lastSeen, values);
        loop.#lastSeen = values;
        return hasChanged;
      }),
  };
}

/** Jinja's own names. */
export const GLOBALS: Record<string, unknown> = {
  range: callable(["start", "stop?", "step?"], range),
  dict: variadic([], (_, [pairs = []], named) =>
    dictOf([...(isDict(pairs) ? entriesOf(pairs) : elementsOf(pairs).map(elementsOf)), ...entriesOf(named)]),
  ),
  namespace: variadic([], (_, [fields = {}], named) => new Namespace([...entriesOf(fields), ...entriesOf(named)])),
};

function range(first: unknown, second: unknown, givenStep: unknown = 1): number[] {
  const [start = 0, stop = 0, step = 1] = (second === undefined ? [0, first] : [first, second, givenStep]).map(wholeOf);
  if (step === 0) throw invalid("a range's step can't be 0.");
  const length = Math.ceil((stop - start) / step);
  if (length > LIMITS.mappedElements) throw invalid(`the range is longer than the limit of ${LIMITS.mappedElements}.`);
  return Array.from({ length }, (_, index) => start + index * step);
}
