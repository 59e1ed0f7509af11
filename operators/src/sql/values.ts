import type { SqlValue } from "./driver.ts";

const ZONED = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?:(:\d\d)(\.\d+)?)? ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)$/;
/** In the text of JSON. */
export const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function exactInteger(digits: string | bigint): number | bigint {
  const number = Number(digits);
  return Number.isSafeInteger(number) ? number : BigInt(digits);
}

export function isInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** "2024-01-02 03:04:05.678901" in UTC, if the text is a timestamp with an offset. A Date would lose the microseconds. */
export function inUtc(text: string): string | undefined {
  const [, day, minute, second = ":00", fraction = "", sign, hours = 0, minutes = 0, seconds = 0] =
    ZONED.exec(text) ?? [];
  if (!day) return undefined;
  const time = minute + second;
  const offset = (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const shifted =
    offset === 0 ? `${day} ${time}` : new Date(Date.parse(`${day}T${time}Z`) - offset).toJSON()?.slice(0, 19);
  return shifted && withoutSpareZeros(shifted.replace("T", " ") + fraction);
}

export function withoutSpareZeros(time: string): string {
  return time.includes(".") ? time.replace(/\.?0*$/, "") : time;
}

export function shortestFloat(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** For a driver, to give values in the forms that every other does. */
export const sqlValues = {
  /** A number, or a bigint if that would lose a digit. */
  integer: exactInteger,
  /** A 32-bit float with no more digits than it has: 0.1, and not 0.10000000149011612. */
  float32: shortestFloat,
  /** A time or a timestamp, with no zeros at the end of its fraction of a second. */
  time: withoutSpareZeros,
};

/** Roughly, in bytes. */
export function sizeOf(row: readonly SqlValue[]): number {
  let size = 0;
  for (const value of row) size += typeof value === "string" || value instanceof Uint8Array ? value.length + 1 : 2;
  return size;
}
