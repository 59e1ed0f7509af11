import { invalid } from "@zonda/core/errors";
import { callable, type PyFunction, variadic } from "./callable.ts";
import { braceFormat } from "./formatting.ts";
import { checkLength, elementsOf, isTrue, joined, joinElements, str, textOf, Tuple, wholeOf } from "./values.ts";

type Method = (text: string) => PyFunction;

const method =
  (signature: string[], body: (text: string, ...args: unknown[]) => unknown): Method =>
  (text) =>
    callable(signature, (...args) => body(text, ...args));
const matching = (pattern: RegExp): Method => method([], (text) => pattern.test(text));
const padding = (side: "left" | "right" | "both"): Method =>
  method(["width", "fillchar?"], (text, width, fill = " ") => padded(text, wholeOf(width), side, textOf(fill)));
const anyOf = (affixes: unknown): string[] => (Array.isArray(affixes) ? affixes : [affixes]).map(textOf);

export const STRING_METHODS: Record<string, Method> = {
  upper: method([], (text) => text.toUpperCase()),
  lower: method([], (text) => text.toLowerCase()),
  capitalize: method([], capitalized),
  title: method([], (text) => text.replace(/\p{Cased}+/gu, capitalized)),
  strip: method(["chars?"], (text, characters) => stripped(text, characters, "both")),
  lstrip: method(["chars?"], (text, characters) => stripped(text, characters, "left")),
  rstrip: method(["chars?"], (text, characters) => stripped(text, characters, "right")),
  removeprefix: method(["prefix"], (text, prefix) =>
    text.slice(text.startsWith(textOf(prefix)) ? str(prefix).length : 0),
  ),
  removesuffix: method(["suffix"], (text, suffix) =>
    text.endsWith(textOf(suffix)) ? text.slice(0, text.length - str(suffix).length) : text,
  ),
  startswith: method(["prefix"], (text, prefixes) => anyOf(prefixes).some((each) => text.startsWith(each))),
  endswith: method(["suffix"], (text, suffixes) => anyOf(suffixes).some((each) => text.endsWith(each))),
  split: method(["sep?", "maxsplit?"], (text, separator, most = -1) => split(text, separator, wholeOf(most))),
  rsplit: method(["sep?", "maxsplit?"], (text, separator, most = -1) =>
    split(reversed(text), separator == null ? null : reversed(textOf(separator)), wholeOf(most))
      .map(reversed)
      .reverse(),
  ),
  splitlines: method(["keepends?"], (text, keepsEnds) =>
    isTrue(keepsEnds) ? (text.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? []) : linesOf(text),
  ),
  partition: method(["sep"], (text, separator) => {
    const [before, after] = split(text, textOf(separator), 1);
    return Tuple.of(before, after === undefined ? "" : str(separator), after ?? "");
  }),
  join: method(["items"], (text, items) => joinElements(elementsOf(items), text)),
  replace: method(["old", "new", "count?"], (text, old, fresh, count = -1) =>
    replaced(text, textOf(old), textOf(fresh), wholeOf(count)),
  ),
  count: method(["sub"], (text, part) =>
    part === "" ? Array.from(text).length + 1 : text.split(textOf(part)).length - 1,
  ),
  find: method(["sub"], (text, part) => position(text, text.indexOf(textOf(part)))),
  rfind: method(["sub"], (text, part) => position(text, text.lastIndexOf(textOf(part)))),
  zfill: method(["width"], (text, width) => {
    const sign = /^[-+]?/.exec(text)?.[0] ?? "";
    return sign + padded(text.slice(sign.length), wholeOf(width) - sign.length, "left", "0");
  }),
  ljust: padding("right"),
  rjust: padding("left"),
  center: padding("both"),
  isdigit: matching(/^\p{Nd}+$/u),
  isnumeric: matching(/^\p{N}+$/u),
  isalpha: matching(/^\p{L}+$/u),
  isalnum: matching(/^[\p{L}\p{N}]+$/u),
  islower: method([], isLower),
  isupper: method([], isUpper),
  format: (text) => variadic([], (_, positional, named) => braceFormat(text, positional, named)),
};

export function capitalized(text: string): string {
  return text.toLowerCase().replace(/^./su, (first) => first.toUpperCase());
}

export function isLower(text: string): boolean {
  return text === text.toLowerCase() && text !== text.toUpperCase();
}

export function isUpper(text: string): boolean {
  return text === text.toUpperCase() && text !== text.toLowerCase();
}

export function reversed(text: string): string {
  return Array.from(text).reverse().join("");
}

export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

export function stripped(text: string, characters: unknown, ends: "left" | "right" | "both"): string {
  const dropped = characters == null ? undefined : textOf(characters);
  const isKept = (each: string): boolean => (dropped === undefined ? /\S/.test(each) : !dropped.includes(each));
  const all = Array.from(text);
  if (!all.some(isKept)) return "";
  return all
    .slice(ends === "right" ? 0 : all.findIndex(isKept), ends === "left" ? undefined : all.findLastIndex(isKept) + 1)
    .join("");
}

/** A negative `count` replaces all. */
export function replaced(text: string, old: string, fresh: string, count: number): string {
  const pieces = old === "" ? ["", ...Array.from(text), ""] : text.split(old);
  const changed = pieces.splice(0, count < 0 ? pieces.length : count + 1);
  return [joined(changed, fresh, str), ...pieces].join(old);
}

export function padded(text: string, width: number, side: "left" | "right" | "both", fill = " "): string {
  const room = Math.max(0, checkLength(width) - Array.from(text).length);
  // Python puts an odd space on the left only if the width is odd too.
  const before = side === "both" ? Math.floor(room / 2) + (room & width & 1) : side === "left" ? room : 0;
  return fill.repeat(before) + text + fill.repeat(room - before);
}

/** With no separator, any run of white space is one. */
function split(text: string, separator: unknown, most: number): string[] {
  if (separator === "") throw invalid("the separator is empty.");
  if (separator != null) {
    const pieces = text.split(textOf(separator));
    return most < 0 || pieces.length <= most
      ? pieces
      : [...pieces.slice(0, most), pieces.slice(most).join(str(separator))];
  }
  const words: string[] = [];
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (words.length === most) return [...words, text.slice(index)];
    words.push(word);
  }
  return words;
}

/** Python counts characters, where JavaScript counts an emoji as two. */
function position(text: string, index: number): number {
  return index < 0 ? -1 : Array.from(text.slice(0, index)).length;
}
