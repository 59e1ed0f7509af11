import { types } from "node:util";
import { describePath, isPlainObject } from "@zonda/core/storable";
import { wrong } from "../build/readers.ts";

/** As JSON.stringify, but it writes a bigint in full, and refuses what that would quietly drop or turn into null. */
export function writeJson(value: unknown, name: string, path: (string | number)[] = []): string {
  if (typeof value === "bigint") return String(value);
  if (value === undefined || value === null) return "null";
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => writeJson(item, name, [...path, index])).join(",")}]`;
  }
  if (isPlainObject(value)) {
    const fields = Object.entries(value)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => `${JSON.stringify(key)}:${writeJson(item, name, [...path, key])}`);
    return `{${fields.join(",")}}`;
  }
  const isNumeric = Number.isFinite(types.isDate(value) ? value.getTime() : value);
  if (isNumeric || typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  throw wrong(describePath([name, ...path]), "a JSON value, a bigint or a Date", value);
}

/** As JSON.parse, but an integer that a number can't hold exactly is a bigint. */
export async function readJson(text: string): Promise<unknown> {
  // Node's own parser is many times faster, and exact up to 15 digits.
  if (!/(?<![\d.])\d{16}/.test(text)) return JSON.parse(text);
  const { parse, isInteger } = await import("lossless-json");
  return parse(text, null, {
    parseNumber: (digits) =>
      isInteger(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}
