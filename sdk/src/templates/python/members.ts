// What `a.b`, `a[b]` and `a[b:c]` give.
import { invalid, suggestion } from "@zonda/core/errors";
import { callable, isCallable, type PyFunction, variadic } from "./callable.ts";
import { isFloat, isNumeric } from "./numbers.ts";
import { isEqual } from "./operators.ts";
import { STRING_METHODS } from "./string-methods.ts";
import {
  asKey,
  type Dict,
  elementsOf,
  entriesOf,
  entryIn,
  isDict,
  ownField,
  plain,
  PyObject,
  repr,
  Tuple,
  Unset,
  wholeOf,
} from "./values.ts";

/** A template may be started again, so it can change only the lists that it made itself. */
const ownLists = new WeakSet<unknown[]>();

export function ownList(items: unknown[]): unknown[] {
  ownLists.add(items);
  return items;
}

function changeable<T extends unknown[] | Dict>(value: T): T {
  if (Array.isArray(value) ? ownLists.has(value) : value instanceof Map) return value;
  throw invalid("a template can change only a list or an object that it wrote itself, as […] or {…}.");
}

const LIST_METHODS: Record<string, (list: unknown[]) => PyFunction> = {
  count: (list) => callable(["value"], (value) => list.filter((each) => isEqual(each, value)).length),
  index: (list) =>
    callable(["value"], (value) => {
      const index = list.findIndex((each) => isEqual(each, value));
      if (index < 0) throw invalid(`${repr(value)} is not in the list.`);
      return index;
    }),
  append: (list) => callable(["value"], (value) => void changeable(list).push(value)),
  extend: (list) =>
    callable(["values"], (values) => {
      for (const value of elementsOf(values).slice()) changeable(list).push(value);
    }),
};

const DICT_METHODS: Record<string, (dict: Dict) => PyFunction> = {
  get: (dict) =>
    callable(["key", "default?"], (key, other) => (entryIn(dict, key) === undefined ? other : entryIn(dict, key))),
  keys: (dict) => callable([], () => elementsOf(dict)),
  values: (dict) => callable([], () => entriesOf(dict).map(([, value]) => value)),
  items: (dict) => callable([], () => itemsOf(dict)),
  update: (dict) =>
    variadic(["other?"], ([other = {}], _, named) => {
      const own = changeable(dict);
      if (own instanceof Map)
        for (const [key, value] of [...entriesOf(other), ...entriesOf(named)]) own.set(key, value);
    }),
};

/** What `groupby` gives a list of. */
export class Group extends Tuple {}

export function itemsOf(dict: unknown): unknown[][] {
  return entriesOf(dict).map((entry) => Tuple.from(entry));
}

export function dictOf(entries: unknown[][]): Dict {
  return new Map(entries.map(([key, value]) => [asKey(key), value]));
}

/** Undefined if there is none. An object's field comes before a method of the same name, unless it is being called. */
export function memberOf(givenOwner: unknown, givenKey: unknown, isCalled = false): unknown {
  const [owner, key] = [plain(givenOwner), plain(givenKey)];
  const name = typeof key === "string" ? key : "";
  if (owner instanceof PyObject) return owner.attribute(name);
  if (isCallable(owner)) return ownField(owner.attributes ?? {}, name);
  if (isDict(owner)) {
    const field = entryIn(owner, key);
    // `params.items` is a mistake for a field, and must not pass for a method that nothing calls.
    return isCalled ? (ownField(DICT_METHODS, name)?.(owner) ?? field) : field;
  }
  if (owner instanceof Group && name) return owner[["grouper", "list"].indexOf(name)];
  if (typeof owner !== "string" && !Array.isArray(owner)) return undefined;
  if (isNumeric(key) && !isFloat(key)) return elementsOf(owner).at(wholeOf(key));
  return typeof owner === "string" ? ownField(STRING_METHODS, name)?.(owner) : ownField(LIST_METHODS, name)?.(owner);
}

/** `path` is how the template wrote it. */
export function missingMember(owner: unknown, key: unknown, path: string): Unset {
  const names = namesIn(owner);
  return new Unset(
    `${path} is undefined.${typeof key === "string" && names.length <= 100 ? suggestion(key, names) : ""}`,
  );
}

function namesIn(owner: unknown): string[] {
  if (owner instanceof PyObject) return owner.names;
  if (typeof owner === "string") return Object.keys(STRING_METHODS);
  return isDict(owner) ? elementsOf(owner).filter((key) => typeof key === "string") : [];
}

export function sliceOf(given: unknown, [from, to, by]: unknown[]): unknown {
  const owner = plain(given);
  const all = elementsOf(isDict(owner) ? null : owner);
  const step = wholeOf(by ?? 1);
  if (step === 0) throw invalid("a slice's step can't be 0.");
  const [least, most] = step > 0 ? [0, all.length] : [-1, all.length - 1];
  const bound = (index: number): number => Math.min(most, Math.max(least, index < 0 ? index + all.length : index));
  const start = from == null ? (step > 0 ? least : most) : bound(wholeOf(from));
  const stop = to == null ? (step > 0 ? most : least) : bound(wholeOf(to));
  const items = Array.from({ length: Math.ceil((stop - start) / step) }, (_, index) => all[start + index * step]);
  return typeof owner === "string" ? items.join("") : owner instanceof Tuple ? Tuple.from(items) : items;
}
