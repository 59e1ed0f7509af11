import { invalid } from "@zonda/core/errors";
import { callable, choice, type Named, type PyFunction, variadic } from "../python/callable.ts";
import { Group, itemsOf, memberOf, ownList } from "../python/members.ts";
import { isNumeric } from "../python/numbers.ts";
import { compare, operate } from "../python/operators.ts";
import { reversed } from "../python/string-methods.ts";
import {
  elementsOf,
  isTrue,
  isUndefined,
  joinElements,
  numberOf,
  plain,
  repr,
  str,
  Unset,
  wholeOf,
} from "../python/values.ts";
import { testNamed } from "./jinja-tests.ts";

const EMPTY = new Unset("the list is empty.");

const filter = (signature: string[], body: (list: unknown[], ...args: unknown[]) => unknown): PyFunction =>
  callable(["value", ...signature], (value, ...args) => body(elementsOf(value), ...args));
const length = filter([], (list) => list.length);
const extreme = (side: number): PyFunction =>
  filter(["case_sensitive?", "attribute?"], (list, mindsCase, path) => {
    const key = sortKey(path, mindsCase);
    return list.length === 0 ? EMPTY : list.reduce((a, b) => (compare(key(b), key(a)) * side > 0 ? b : a));
  });

/** Each takes its operand as its first argument. */
export const LIST_FILTERS: Record<string, PyFunction> = {
  length,
  count: length,
  list: filter([], (list) => ownList([...list])),
  first: filter([], (list) => (list.length > 0 ? list[0] : EMPTY)),
  last: filter([], (list) => (list.length > 0 ? list.at(-1) : EMPTY)),
  min: extreme(-1),
  max: extreme(1),
  sum: filter(["attribute?", "start?"], (list, path, start = 0) =>
    list.map(picker(path)).reduce((a, b) => operate("+", a, b), start),
  ),
  join: filter(["d?", "attribute?"], (list, separator = "", path) =>
    joinElements(list.map(picker(path)), str(separator)),
  ),
  reverse: callable(["value"], (value) =>
    typeof plain(value) === "string" ? reversed(str(value)) : elementsOf(value).toReversed(),
  ),
  sort: filter(["reverse?", "case_sensitive?", "attribute?"], (list, isReversed, mindsCase, paths) => {
    const keys = (typeof paths === "string" ? paths.split(",") : [paths]).map((path) => sortKey(path, mindsCase));
    return sorted(list, (each) => keys.map((key) => key(each)), isReversed);
  }),
  unique: filter(["case_sensitive?", "attribute?"], (list, mindsCase, path) =>
    grouped(list, sortKey(path, mindsCase)).map(([first]) => first),
  ),
  groupby: filter(["attribute", "default?", "case_sensitive?"], (list, path, other, mindsCase) => {
    const key = sortKey(path, mindsCase, other);
    return grouped(sorted(list, key, false), key).map((group) => Group.of(picker(path, other)(group[0]), group));
  }),
  batch: filter(["linecount", "fill_with?"], (list, count, filler) => {
    const size = wholeOf(count);
    if (size < 1) throw invalid("a batch must hold at least 1.");
    return Array.from({ length: Math.ceil(list.length / size) }, (_, index) => {
      const batch = list.slice(index * size, (index + 1) * size);
      return filler == null ? batch : operate("+", batch, operate("*", [filler], size - batch.length));
    });
  }),
  items: callable(["value"], (value) => (isUndefined(value) ? [] : itemsOf(value))),
  dictsort: callable(["value", "case_sensitive?", "by?", "reverse?"], (value, mindsCase, by = "key", isReversed) => {
    const key = sortKey(choice(by, ["key", "value"], "by") === "key" ? 0 : 1, mindsCase);
    return sorted(itemsOf(value), key, isReversed);
  }),
  select: variadic(["value"], ([list], test, named) => selected(list, null, test, named, true)),
  reject: variadic(["value"], ([list], test, named) => selected(list, null, test, named, false)),
  selectattr: variadic(["value", "attribute"], ([list, path], test, named) => selected(list, path, test, named, true)),
  rejectattr: variadic(["value", "attribute"], ([list, path], test, named) => selected(list, path, test, named, false)),
};

/** Reads a path such as "owner.name" of an element. With no path it gives the element. */
export function picker(path: unknown, other?: unknown): (element: unknown) => unknown {
  const keys = path == null ? [] : str(path).split(".");
  const missing = new Unset(`an element has no "${keys.join(".")}".`);
  const fieldOf = (owner: unknown, key: string): unknown => memberOf(owner, /^\d+$/.test(key) ? Number(key) : key);
  return (element) => {
    const field = keys.reduce(fieldOf, element);
    return field === undefined && keys.length > 0 ? (other ?? missing) : field;
  };
}

/** Jinja's filters ignore case unless they are told not to. */
function sortKey(path: unknown, mindsCase: unknown, other?: unknown): (element: unknown) => unknown {
  const pick = picker(path, other);
  return (element) => {
    const key = plain(pick(element));
    return typeof key === "string" && !isTrue(mindsCase) ? key.toLowerCase() : key;
  };
}

function sorted(list: unknown[], keyOf: (element: unknown) => unknown, isReversed: unknown): unknown[] {
  const side = isTrue(isReversed) ? -1 : 1;
  const keyed = list.map((element) => ({ element, key: keyOf(element) }));
  return keyed.sort((a, b) => compare(a.key, b.key) * side).map(({ element }) => element);
}

function grouped(list: unknown[], keyOf: (element: unknown) => unknown): unknown[][] {
  const groups = new Map<string, unknown[]>();
  for (const element of list) {
    const key = keyOf(element);
    const id = isNumeric(key) && typeof key !== "bigint" ? String(numberOf(key)) : repr(key);
    if (!groups.get(id)?.push(element)) groups.set(id, [element]);
  }
  return [...groups.values()];
}

function selected(list: unknown, path: unknown, [name, ...args]: unknown[], named: Named, wanted: boolean): unknown[] {
  const test = name === undefined ? undefined : testNamed(str(name));
  test?.check([null, ...args], named);
  const pick = picker(path);
  return elementsOf(list ?? []).filter(
    (each) => isTrue(test ? test([pick(each), ...args], named) : pick(each)) === wanted,
  );
}
