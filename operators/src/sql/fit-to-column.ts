import type { SqlColumn, SqlValue } from "./driver.ts";
import { inUtc, isInt64 } from "./values.ts";

const DECIMAL = /^[+-]?(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const LOOKS_NUMERIC = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;
const PLAIN_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;
/** An offset or a zone's name after a time of day. */
const HAS_ZONE = /\d:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m)?\s*(?![ap]m\b|bc\b|ad\b)[a-z+-]/i;
const IS_UTC = /(?:z|utc|[+-]00(?::?00)?)\s*$/i;
/** All that `toPrecision` takes. */
const MOST_PRINTED_DIGITS = 100;

/**
 * Makes a value of one database's column into the same value for another's. It throws where the target would silently
 * keep less than it was given.
 */
export function fit(value: SqlValue, source: SqlColumn, target: SqlColumn): SqlValue {
  if (value === null || value instanceof Uint8Array) return value;
  if (typeof value === "boolean") return target.scale === undefined ? value : Number(value);
  if (target.kind === "boolean") {
    if (value === 0 || value === 1) return value === 1;
    if (LOOKS_NUMERIC.test(String(value)) && !/^\s*[01](\.0*)?\s*$/.test(String(value)))
      throw wouldLose(target, "only 0 or 1");
  }
  if (typeof value === "string" && target.kind === "bytes") return Buffer.from(value);
  if (target.floatBits !== undefined && !survivesFloat(value, source, target.floatBits)) {
    throw new Error(
      `the column "${target.name}" is a ${target.floatBits}-bit float, and would round the value. Cast it to such a float in the query, round it there, or widen the column.`,
    );
  }
  const kept = target.lacks?.(value);
  if (kept) throw wouldLose(target, kept);
  // A database would print a float with fewer digits than it has.
  if (target.kind === "text" && typeof value === "number") return fit(String(value), source, target);
  if (Number.isSafeInteger(value) && (target.scale ?? 0) >= 0) return value;
  if (typeof value === "string") {
    if (target.parts) refuseChangedParts(target.parts(value));
    if (isCutToLength(value, target)) throw wouldLose(target, `${target.length} characters`);
  }

  const fitted = typeof value === "string" ? fittedTime(value, source, target) : value;
  if (target.scale !== undefined && fractionDigits(String(fitted).trim()) > target.scale) {
    const { scale } = target;
    throw wouldLose(target, scale < 0 ? `only multiples of 1${"0".repeat(-scale)}` : `${scale} digits after the point`);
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
  // As a float it could come into an exact column with other digits, and MySQL takes a space after it for a loss.
  const isExact = target.scale !== undefined && target.floatBits === undefined && target.kind === undefined;
  return isExact && !Number.isInteger(fitted) && typeof fitted !== "bigint" ? String(fitted).trim() : fitted;
}

/** A part is sent as it is written, so one that would have to be put in UTC does not fit. */
function refuseChangedParts(parts: Iterable<[SqlValue, SqlColumn]>): void {
  for (const [part, limits] of parts) {
    const fitted = fit(part, { name: limits.name }, limits);
    if (typeof fitted === "string" && fitted !== part && !IS_UTC.test(String(part)))
      throw wouldLose(limits, "no time zone");
  }
}

/** A server refuses to cut off anything but spaces. */
function isCutToLength(text: string, { length = Infinity }: SqlColumn): boolean {
  return text.length > length && /\s/.test(text.slice(-1)) && Array.from(text).length > length;
}

/** In UTC, if the column keeps no zone. */
function fittedTime(text: string, source: SqlColumn, target: SqlColumn): string {
  const { kind } = target;
  const isZoneless = kind === "timestamp" || kind === "date" || kind === "time";
  const fitted = isZoneless || (source.kind === "instant" && kind !== "instant") ? (inUtc(text) ?? text) : text;
  if (kind === "time" && /\d{4}-\d\d?-\d/.test(fitted)) throw wouldLose(target, "no day");
  if (kind === "date" && /[T ][0:.]*[1-9]/.test(fitted)) throw wouldLose(target, "no time of day");
  if (isZoneless && HAS_ZONE.test(fitted) && !IS_UTC.test(fitted)) throw wouldLose(target, "no time zone");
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
    `the column "${name}" keeps ${kept}, and would change the value. Round or cast it in the query, or widen the column.`,
  );
}

/** Of a number, or of a time's seconds. Zeros at the end don't count, so 1200 has -2. */
function fractionDigits(text: string): number {
  const [number, whole = "", fraction = "", exponent = 0] = DECIMAL.exec(text) ?? [];
  if (number === undefined) return lengthWithoutZeros(/(?::\d\d?|\d{6})[.,](\d+)/.exec(text)?.[1] ?? "") || -Infinity;
  const length = lengthWithoutZeros(whole + fraction);
  return length === 0 ? -Infinity : length - whole.length - Number(exponent);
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
