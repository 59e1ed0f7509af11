import type { SqlColumn, SqlValue } from "./driver.ts";
import { inUtc, isInt64 } from "./values.ts";

const DECIMAL = /^[+-]?(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const LOOKS_NUMERIC = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const PLAIN_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** All that `toPrecision` takes. */
const MOST_PRINTED_DIGITS = 100;

/**
 * Makes a value of one database's column into the same value for another's. It throws where the target would silently
 * keep less than it was given.
 */
export function fit(value: SqlValue, source: SqlColumn, target: SqlColumn): SqlValue {
  if (value === null || value instanceof Uint8Array) return value;
  if (typeof value === "boolean") return target.scale === undefined ? value : Number(value);
  if (target.kind === "boolean" && (value === 0 || value === 1)) return value === 1;
  if (typeof value === "string" && target.kind === "bytes") return Buffer.from(value);
  if (target.floatBits !== undefined && !survivesFloat(value, source, target.floatBits)) {
    throw new Error(
      `the column "${target.name}" is a ${target.floatBits}-bit float, and would round the value. Cast it to such a float in the query, round it there, or widen the column.`,
    );
  }
  if (Number.isSafeInteger(value)) return value;

  const isZoneless = target.kind === "timestamp" || target.kind === "date";
  const losesZone =
    typeof value === "string" && (isZoneless || (source.kind === "instant" && target.kind !== "instant"));
  const fitted = losesZone ? (inUtc(value) ?? value) : value;
  if (target.kind === "date" && /[T ][0:.]*[1-9]/.test(String(fitted))) throw wouldLose(target, "no time of day");
  if (target.scale !== undefined && fractionDigits(String(fitted)) > Math.max(target.scale, 0)) {
    throw wouldLose(target, `${target.scale} digits after the point`);
  }
  if (target.digits !== undefined && typeof fitted !== "number" && floatDigits(String(fitted)) > target.digits) {
    throw wouldLose(target, `${target.digits} digits of a decimal, unless it is declared as TEXT`);
  }
  if (
    target.digits !== undefined &&
    typeof value === "string" &&
    LOOKS_NUMERIC.test(value) &&
    !PLAIN_NUMBER.test(value)
  ) {
    throw new Error(
      `the column "${target.name}" would make a number of the text, as 7 of "007". Declare it as TEXT, or cast the value in the query.`,
    );
  }
  return fitted;
}

/** Whether the nearest float has all the digits that the value has. So 0.1 does, though no float is exactly that. */
function survivesFloat(value: string | number | bigint, source: SqlColumn, bits: 32 | 64): boolean {
  const stored = bits === 32 ? Math.fround(Number(value)) : Number(value);
  if (stored === value || (typeof value === "number" && source.floatBits === 32)) return true;
  const text = String(value).trim();
  if (!LOOKS_NUMERIC.test(text)) return true;
  const digits = significantDigits(text);
  const asPrecise = stored.toPrecision(Math.min(Math.max(digits.length, 1), MOST_PRINTED_DIGITS));
  return digits === significantDigits(asPrecise) || digits === significantDigits(String(stored));
}

function wouldLose({ name }: SqlColumn, kept: string): Error {
  return new Error(
    `the column "${name}" keeps ${kept}, and would change the value. Round it in the query, or widen the column.`,
  );
}

/** Of a number, or of a time's seconds. Zeros at the end don't count. */
function fractionDigits(text: string): number {
  const [, , fraction = /:\d\d\.(\d+)/.exec(text)?.[1] ?? "", exponent = 0] = DECIMAL.exec(text) ?? [];
  return lengthWithoutZeros(fraction) - Number(exponent);
}

/** The significant digits of a number that is too large or too fine to be stored as an integer. */
function floatDigits(text: string): number {
  if (/^-?\d+$/.test(text) && isInt64(BigInt(text))) return 0;
  return significantDigits(text).length;
}

function significantDigits(text: string): string {
  const [, whole = "", fraction = ""] = DECIMAL.exec(text) ?? [];
  const digits = (whole + fraction).replace(/^0+/, "");
  return digits.slice(0, lengthWithoutZeros(digits));
}

function lengthWithoutZeros(digits: string): number {
  return digits.search(/[1-9]0*$/) + 1;
}
