import type { SqlValue } from "./driver.ts";

const ZONED = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(?:Z|([+-])(\d\d)(?::?(\d\d))?(?::(\d\d))?)$/;

/** A number, unless that would lose a digit. */
export function exactInteger(digits: string | bigint): number | bigint {
  const number = Number(digits);
  return Number.isSafeInteger(number) ? number : BigInt(digits);
}

export function isInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** "2024-01-02 03:04:05.678901" in UTC, if the text is a timestamp with an offset. A Date would lose the microseconds. */
export function inUtc(text: string): string | undefined {
  const [, day, time, fraction = "", sign, hours = 0, minutes = 0, seconds = 0] = ZONED.exec(text) ?? [];
  if (!day) return undefined;
  const offset = (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  const shifted =
    offset === 0 ? `${day} ${time}` : new Date(Date.parse(`${day}T${time}Z`) - offset).toJSON()?.slice(0, 19);
  return shifted && withoutSpareZeros(shifted.replace("T", " ") + fraction);
}

/** For a time, whose fraction of a second some servers pad. */
export function withoutSpareZeros(time: string): string {
  return time.includes(".") ? time.replace(/\.?0*$/, "") : time;
}

/** Roughly, in bytes. */
export function sizeOf(row: readonly SqlValue[]): number {
  let size = 0;
  for (const value of row) size += typeof value === "string" || value instanceof Uint8Array ? value.length + 1 : 2;
  return size;
}
