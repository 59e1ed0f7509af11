import { invalid, suggestion } from "@zonda/core/errors";
import { DATE_FILTERS } from "../airflow/macros.ts";
import { describeValue, Misuse } from "../errors.ts";
import { merged } from "../parts.ts";
import { callable, choice, type PyFunction, variadic } from "../python/callable.ts";
import { PyDatetime } from "../python/datetime.ts";
import { percentFormat } from "../python/formatting.ts";
import { toJson } from "../python/json.ts";
import { exact, float, isFloat, isNumeric, magnitude, rounded } from "../python/numbers.ts";
import { operate, signed } from "../python/operators.ts";
import { capitalized, linesOf, padded, replaced, stripped } from "../python/string-methods.ts";
import {
  defined,
  elementsOf,
  entriesOf,
  Fragment,
  isDict,
  isTrue,
  isUndefined,
  joined,
  JoinedWords,
  numberOf,
  ownField,
  plain,
  str,
  textOf,
  Tuple,
  wholeOf,
} from "../python/values.ts";
import { LIST_FILTERS, picker } from "./list-filters.ts";

const filter = (signature: string[], body: (...args: unknown[]) => unknown): PyFunction =>
  callable(["value", ...signature], (value, ...args) => body(defined(value), ...args));
const ofText = (signature: string[], body: (text: string, ...args: unknown[]) => unknown): PyFunction =>
  filter(signature, (value, ...args) => body(str(value), ...args));

const fallback = callable(["value", "default_value?", "boolean?"], (value, other = "", ifFalse) =>
  isUndefined(value) || (isTrue(ifFalse) && !isTrue(value)) ? other : value,
);
const mapAttribute = filter(["*", "attribute", "default?"], (list, path, other) =>
  elementsOf(list ?? []).map(picker(path, other)),
);

/** Each takes its operand as its first argument. */
const FILTERS: Record<string, PyFunction> = {
  ...Object.fromEntries(
    Object.entries(DATE_FILTERS).map(([name, write]) => [
      name,
      filter([], (date) => (date === null ? null : write(PyDatetime.read(date)))),
    ]),
  ),
  ...LIST_FILTERS,
  map: variadic(["value"], ([list], [name, ...args], named) => {
    if (name === undefined) return mapAttribute([list], named);
    const apply = filterNamed(str(name));
    apply.check([null, ...args], named);
    return elementsOf(list ?? []).map((each) => apply([each, ...args], named));
  }),
  ident: filter([], ident),
  default: fallback,
  d: fallback,
  // There is no escaping for it to turn off: a value stays a value.
  safe: filter([], (value) => value),
  tojson: filter(["indent?"], toJson),
  string: ofText([], (text) => text),
  upper: ofText([], (text) => text.toUpperCase()),
  lower: ofText([], (text) => text.toLowerCase()),
  capitalize: ofText([], capitalized),
  title: ofText([], (text) => text.replace(/[^-\s({[<]+/g, capitalized)),
  trim: filter(["chars?"], (value, characters) =>
    value instanceof Fragment && characters == null ? trimmed(value) : stripped(str(value), characters, "both"),
  ),
  replace: ofText(["old", "new", "count?"], (text, old, fresh, count) =>
    replaced(text, str(old), str(fresh), wholeOf(count ?? -1)),
  ),
  center: ofText(["width?"], (text, width = 80) => padded(text, wholeOf(width), "both")),
  indent: ofText(["width?", "first?", "blank?"], indented),
  truncate: filter(["length?", "killwords?", "end?", "leeway?"], (text, ...args) => truncated(textOf(text), ...args)),
  wordcount: ofText([], (text) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  format: variadic(["value"], ([format], positional, named) =>
    percentFormat(str(format), Object.keys(named).length > 0 ? named : Tuple.from(positional)),
  ),
  urlencode: filter([], urlEncoded),
  int: filter(["default?", "base?"], (value, other = 0, base = 10) => intOf(plain(value), wholeOf(base)) ?? other),
  float: filter(["default?"], (value, other = float(0)) => {
    const number = floatOf(plain(value));
    return number === undefined ? other : float(number);
  }),
  abs: filter([], (value) => signed(numberOf(value) < 0 ? "-" : "+", value)),
  round: filter(["precision?", "method?"], (value, precision = 0, method = "common") => {
    const way = choice(method, ["common", "ceil", "floor"], "the method of round");
    const [number, digits] = [numberOf(value), wholeOf(precision)];
    if (way !== "common") return float(Math[way](number * Number(`1e${digits}`)) / Number(`1e${digits}`) + 0);
    if (isFloat(value)) return float(rounded(number, digits));
    if (digits >= 0) return signed("+", value);
    const unit = operate("**", 10, -digits);
    // The remainder by two units is small enough to round as a float, and tells which side is even.
    const rest = operate("%", value, operate("*", unit, 2));
    return operate("+", operate("-", value, rest), rounded(numberOf(rest), digits));
  }),
};

export function filterNamed(name: string): PyFunction {
  const found = ownField(FILTERS, name);
  if (!found) throw new Misuse(`there is no filter "${name}".${suggestion(name, Object.keys(FILTERS))}`);
  return found;
}

function ident(given: unknown): unknown {
  const name = plain(given);
  if (Array.isArray(name)) return name.map(ident);
  if (typeof name === "string" && name !== "") return new Fragment([{ type: "ident", name }]);
  throw invalid(`what ident is given must be the name of a table or a column, not ${describeValue(name)}.`);
}

function trimmed(value: Fragment): Fragment {
  if (value instanceof JoinedWords) {
    const words = value.words.map((word) => stripped(word, undefined, "both"));
    return new JoinedWords(stripped(str(value), undefined, "both"), words.filter(Boolean));
  }
  return new Fragment(
    merged(value.parts).map((part, index, all) => {
      if (part.type !== "text") return part;
      const text = index === 0 ? part.text.trimStart() : part.text;
      return { ...part, text: index === all.length - 1 ? text.trimEnd() : text };
    }),
  );
}

function indented(text: string, width: unknown = 4, indentsFirst?: unknown, indentsBlank?: unknown): string {
  const margin = str(isNumeric(width) ? operate("*", " ", width) : width);
  return joined([...linesOf(`${text}\n`).entries()], "\n", ([index, line]) =>
    isTrue(index === 0 ? indentsFirst : line || indentsBlank) ? margin + line : line,
  );
}

function truncated(
  text: string,
  length: unknown = 255,
  cutsWords?: unknown,
  end: unknown = "...",
  leeway?: unknown,
): string {
  const [characters, room] = [Array.from(text), wholeOf(length) - Array.from(textOf(end)).length];
  if (room < 0) throw new Misuse(`truncate's length leaves no room for "${str(end)}".`);
  if (characters.length <= wholeOf(length) + wholeOf(leeway ?? 5)) return text;
  const kept = characters.slice(0, room).join("");
  return (isTrue(cutsWords) || !kept.includes(" ") ? kept : kept.slice(0, kept.lastIndexOf(" "))) + str(end);
}

/** An object or a list of pairs makes a query. */
function urlEncoded(value: unknown): string {
  const quoted = (each: unknown): string =>
    encodeURIComponent(str(each)).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  if (!isDict(value) && !Array.isArray(value)) return quoted(value).replaceAll("%2F", "/");
  const pairs: unknown[] = isDict(value) ? entriesOf(value) : value;
  return joined(pairs, "&", (pair) => elementsOf(pair).map(quoted).join("=")).replaceAll("%20", "+");
}

function intOf(value: unknown, base: number): number | bigint | undefined {
  if (isNumeric(value) && !isFloat(value)) return magnitude(value);
  const [, sign, digits = ""] = (typeof value === "string" && /^([-+]?)(\w+)$/.exec(numeral(value))) || [];
  const prefix = { 2: "0b", 8: "0o", 16: "0x" }[base] ?? "";
  const figures = Array.from(digits.replace(prefix, ""), (each) => Number.parseInt(each, base));
  // Python refuses a longer one too, since reading it takes quadratic time.
  if (figures.length > 0 && figures.length <= 4_300 && !figures.some(Number.isNaN)) {
    const whole = figures.reduce((sum, figure) => sum * BigInt(base) + BigInt(figure), 0n);
    return exact(sign === "-" ? -whole : whole);
  }
  const number = floatOf(value);
  return number !== undefined && Number.isFinite(number) ? exact(BigInt(Math.trunc(number))) : undefined;
}

function floatOf(value: unknown): number | undefined {
  if (isNumeric(value)) return numberOf(value);
  const text = typeof value === "string" ? numeral(value).replace(/inf(inity)?$/, "Infinity") : "";
  return /^[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|Infinity|nan)$/.test(text) ? Number(text) : undefined;
}

/** Python reads a number with spaces around it, and with _ between its digits. */
function numeral(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/(?<=\d)_(?=\d)/g, "");
}
