import { isPlainObject } from "@zonda/core/storable";
import { invalid } from "../build/mistake.ts";
import { merged } from "../text/parts.ts";
import { identName } from "../text/text.ts";
import { compare, exact, operate } from "./binary.ts";
import { DATE_FILTERS } from "./macros.ts";
import { Moment } from "./moment.ts";
import { callable, elementsOf, Fragment, isTrue, numberOf, type PyFunction, str, Unset } from "./python.ts";

/** Those that the engine gets right. */
const ENGINE_FILTERS = [
  "abs",
  "capitalize",
  "dictsort",
  "float",
  "indent",
  "items",
  "rejectattr",
  "replace",
  "reverse",
  "selectattr",
  "sort",
  "title",
  "tojson",
  "unique",
];

const filter = (parameters: string[], body: (...args: unknown[]) => unknown): PyFunction =>
  callable(["value", ...parameters], body);

const fallback = filter(["default_value", "boolean"], (value, other = "", ifFalse) =>
  value === undefined || value instanceof Unset || (ifFalse && !isTrue(value)) ? other : value,
);
const length = filter([], (value) => elementsOf(value).length);

/** Each takes its operand as its first argument. */
const FILTERS: Record<string, PyFunction> = {
  ...Object.fromEntries(
    Object.entries(DATE_FILTERS).map(([name, write]) => [
      name,
      filter([], (date) => (date === null ? null : write(Moment.read(date)))),
    ]),
  ),
  ident: filter([], ident),
  default: fallback,
  d: fallback,
  // There is no escaping for it to turn off: a value stays a value.
  safe: filter([], (value) => value),
  string: filter([], str),
  upper: filter([], (value) => str(value).toUpperCase()),
  lower: filter([], (value) => str(value).toLowerCase()),
  trim: filter(["chars"], (value, characters) =>
    value instanceof Fragment && !characters ? trimmed(value) : strip(str(value), characters),
  ),
  urlencode: filter([], (value) => encodeURIComponent(str(value)).replaceAll("%2F", "/")),
  int: filter(["default"], (value, other = 0) => whole(value) ?? other),
  round: filter(["precision"], (value, digits = 0) => round(numberOf(value), numberOf(digits))),
  length,
  count: length,
  list: filter([], elementsOf),
  first: filter([], (value) => nonEmpty(value)[0]),
  last: filter([], (value) => nonEmpty(value).at(-1)),
  min: filter([], (value) => nonEmpty(value).reduce((a, b) => (compare(b, a) < 0 ? b : a))),
  max: filter([], (value) => nonEmpty(value).reduce((a, b) => (compare(b, a) > 0 ? b : a))),
  sum: filter(["attribute"], (value, path) => pluck(value, path).reduce((a, b) => operate("+", a, b), 0)),
  join: filter(["d", "attribute"], (value, separator = "", path) => pluck(value, path).map(str).join(str(separator))),
  map([value, name, ...args], named) {
    if (name === undefined) return filter(["attribute", "default"], pluck)([value], named);
    const apply = ownFilter(str(name));
    if (!apply) throw invalid(`map() can't apply "${str(name)}". Use a loop.`);
    return elementsOf(value).map((each) => apply([each, ...args], named));
  },
};

export const FILTER_NAMES = [...Object.keys(FILTERS), ...ENGINE_FILTERS];

export function ownFilter(name: string): PyFunction | undefined {
  return Object.hasOwn(FILTERS, name) ? FILTERS[name] : undefined;
}

/** The methods of a string that the engine lacks, or whose argument it ignores. */
export function stringMethod(text: string, name: string): PyFunction | undefined {
  if (name === "join") return callable(["items"], (items) => elementsOf(items).map(str).join(text));
  if (name === "zfill")
    return callable(["width"], (width) => text.padStart(numberOf(width), "0").replace(/^(0+)([-+])/, "$2$1"));
  return /^[lr]?strip$/.test(name) ? callable(["chars"], (characters) => strip(text, characters, name)) : undefined;
}

function ident(name: unknown): unknown {
  if (Array.isArray(name)) return name.map(ident);
  return new Fragment([
    { type: "ident", name: identName(name instanceof Fragment ? str(name) : name, "what ident is given") },
  ]);
}

function trimmed({ parts }: Fragment): Fragment {
  return new Fragment(
    merged(parts).map((part, index, all) => {
      if (part.type !== "text") return part;
      const text = index === 0 ? part.text.trimStart() : part.text;
      return { ...part, text: index === all.length - 1 ? text.trimEnd() : text };
    }),
  );
}

function strip(text: string, characters: unknown, ends = "strip"): string {
  const isKept = (each: string): boolean => (characters == null ? /\S/.test(each) : !str(characters).includes(each));
  const all = Array.from(text);
  if (!all.some(isKept)) return "";
  return all
    .slice(ends === "rstrip" ? 0 : all.findIndex(isKept), ends === "lstrip" ? undefined : all.findLastIndex(isKept) + 1)
    .join("");
}

function whole(value: unknown): number | bigint | undefined {
  const text = typeof value === "boolean" ? String(Number(value)) : str(value).trim();
  if (/^[-+]?\d+$/.test(text)) return exact(BigInt(text));
  return /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text))
    ? Math.trunc(Number(text))
    : undefined;
}

/** As in Python, an exact half goes to the even side. */
function round(value: number, digits: number): number {
  const scale = 10 ** digits;
  const isHalf = Math.abs((value * 2 ** digits) % 1) === 0.5;
  if (isHalf && digits >= 0) return (2 * Math.round((value * scale) / 2)) / scale;
  return digits >= 0 ? Number(value.toFixed(digits)) : Math.round(value * scale) * 10 ** -digits;
}

function nonEmpty(value: unknown): unknown[] {
  const elements = elementsOf(value);
  return elements.length > 0 ? elements : [new Unset("the list is empty.")];
}

function pluck(list: unknown, path: unknown, other?: unknown): unknown[] {
  const keys = path === undefined ? [] : str(path).split(".");
  const fieldOf = (owner: unknown, key: string): unknown =>
    (isPlainObject(owner) || Array.isArray(owner)) && Object.hasOwn(owner, key) ? Reflect.get(owner, key) : undefined;
  return elementsOf(list).map((element) => {
    const field = keys.reduce(fieldOf, element);
    if (field === undefined && other === undefined) throw invalid(`an element has no "${keys.join(".")}".`);
    return field === undefined ? other : field;
  });
}
