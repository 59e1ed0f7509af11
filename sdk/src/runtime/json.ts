import { types } from "node:util";
import { describePath, isPlainObject } from "@zonda/core/values";
import { wrong } from "../authoring/build/readers.ts";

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

/** As JSON.parse, but what a number can't hold is a bigint if it is an integer, and otherwise a string of its digits. */
export async function readJson(text: string): Promise<unknown> {
  // Node's own parser is many times faster, and exact up to 15 digits and an exponent of two.
  if (!/\d[\d.]{15}|\d[eE][+-]?\d{3,}\s*([,\]}]|$)/.test(text)) return JSON.parse(text);
  const { parse } = await import("lossless-json");
  return parse(text, null, { parseNumber: exactNumber, onDuplicateKey: ({ newValue }) => newValue });
}

function exactNumber(written: string): number | bigint | string {
  const number = Number(written);
  if (/^-?\d+$/.test(written)) return Number.isSafeInteger(number) ? number : BigInt(written);
  const digits = significantDigits(written);
  // Some programs write a float with more digits than it needs, as 0.10000000000000001.
  const spellings = [String(number), number.toPrecision(Math.min(Math.max(digits.length, 1), 100))];
  return Number.isFinite(number) && spellings.some((each) => significantDigits(each) === digits) ? number : written;
}

function significantDigits(number: string): string {
  return /[1-9](\d*[1-9])?/.exec(number.replace(/\.|e.*/gi, ""))?.[0] ?? "";
}
