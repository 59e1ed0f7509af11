import { isFloat, isNumeric } from "./numbers.ts";
import { compare } from "./operators.ts";
import { checkLength, entriesOf, isDict, isTrue, joined, numberOf, plain, str, wholeOf } from "./values.ts";

/** As Python's `json.dumps` writes it. What JSON has no type for, such as a date, is a string. */
export function dumps(given: unknown, indent: unknown, sortsKeys: unknown): string {
  const step =
    indent == null ? undefined : typeof indent === "string" ? indent : " ".repeat(checkLength(wholeOf(indent)));
  const write = (each: unknown, margin: string): string => {
    const value = plain(each) ?? null;
    if (value === null || typeof value === "boolean") return String(value);
    if (isNumeric(value))
      return isFloat(value) && !Number.isFinite(numberOf(value)) ? String(numberOf(value)) : str(value);
    const inner = margin + (step ?? "");
    const bracketed = <T>(open: string, items: T[], spell: (item: T) => string, close: string): string =>
      step === undefined || items.length === 0
        ? open + joined(items, ", ", spell) + close
        : open + inner + joined(items, `,${inner}`, spell) + margin + close;
    if (Array.isArray(value)) return bracketed("[", value, (item) => write(item, inner), "]");
    if (!isDict(value)) return escaped(JSON.stringify(str(value)), /[^ -~]/g);
    const entries = entriesOf(value);
    if (isTrue(sortsKeys)) entries.sort(([a], [b]) => compare(a, b));
    const keyText = (key: unknown): string => write(typeof key === "string" ? key : write(key, ""), "");
    return bracketed("{", entries, ([key, field]) => `${keyText(key)}: ${write(field, inner)}`, "}");
  };
  return write(given, "\n");
}

/** Jinja's filter sorts the keys, and escapes what HTML or a single quote would trip over. */
export function toJson(value: unknown, indent: unknown): string {
  return escaped(dumps(value, indent, true), /[<>&']/g);
}

function escaped(json: string, characters: RegExp): string {
  return json.replace(characters, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
