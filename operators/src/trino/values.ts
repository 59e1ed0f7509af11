import { randomUUID } from "node:crypto";
import type { SqlColumn, SqlValue } from "../sql/driver.ts";
import { instantText } from "../sql/driver-kit/times.ts";
import { STRING_OR_NUMBER, sqlValues } from "../sql/values.ts";
import { partsOf } from "./nested.ts";

const DAY_MS = 86_400_000;
/** Begins a string that stands for an integer. No data can hold it. */
const INTEGER_MARK = randomUUID();
const MARKED_INTEGER = new RegExp(`"${INTEGER_MARK}(-?\\d+)"`, "g");
const STRING_OR_SPACE = /"[^"\\]*(?:\\.[^"\\]*)*"|\s+/g;
const zoneFormats = new Map<string, Intl.DateTimeFormat>();

/** A page's JSON, with each integer that JSON.parse might round made into a marked string. */
export function withIntegersMarked(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${INTEGER_MARK}${token}"` : token));
}

export function columnOf(name: string, type: string): SqlColumn {
  const [, base, digits = 3, zone] = /^(timestamp|time)(?:\((\d+)\))?( with time zone)?$/.exec(type) ?? [];
  if (base === "timestamp") return { name, kind: zone ? "instant" : "timestamp", scale: Number(digits) };
  if (base) return { name, kind: zone ? undefined : "time", scale: Number(digits) };
  const parts = partsOf(type, (inner) => columnOf(name, inner));
  if (parts) return { name, parts };
  const length = /^varchar\((\d+)\)$/.exec(type)?.[1];
  if (length) return { name, length: Number(length) };
  if (type === "boolean" || type === "date") return { name, kind: type };
  if (type === "real" || type === "double") return { name, floatBits: type === "real" ? 32 : 64 };
  if (type === "varbinary") return { name, kind: "bytes" };
  if (/^(tinyint|smallint|integer|bigint)$/.test(type)) return { name, scale: 0 };
  const scale = /^decimal\(\d+, ?(\d+)\)$/.exec(type)?.[1];
  return scale ? { name, scale: Number(scale) } : { name };
}

export function readerOf(name: string, type: string): (value: unknown) => SqlValue {
  const read = textReader(name, type);
  return (value) => {
    if (value === null || typeof value === "number" || typeof value === "boolean") return value;
    if (typeof value !== "string") return JSON.stringify(value).replace(MARKED_INTEGER, "$1");
    return value.startsWith(INTEGER_MARK) ? sqlValues.integer(value.slice(INTEGER_MARK.length)) : read(value);
  };
}

function textReader(name: string, type: string): (text: string) => SqlValue {
  const column = columnOf(name, type);
  const { kind } = column;
  if (kind === "bytes") return (text) => Buffer.from(text, "base64");
  if (kind === "instant") return (text) => instantOf(text, name);
  if (kind === "timestamp" || /^time(\(\d+\))?$/.test(type)) return sqlValues.time;
  // Presto sends these as JSON text that is laid out, where Trino sends the JSON itself.
  if (column.parts) return (text) => text.replace(STRING_OR_SPACE, (token) => (token.startsWith('"') ? token : ""));
  // NaN and the infinities come as text.
  return type === "double" || type === "real" ? Number : String;
}

/** From "2026-03-04 05:06:07.123 Asia/Tokyo", whose zone may also be an offset. */
function instantOf(text: string, column: string): string {
  const [, day, time, fraction = "", zone = ""] = /^(\S+) ([\d:]+)(?:\.(\d+))? (\S+)$/.exec(text) ?? [];
  const local = Date.parse(`${day}T${time}Z`);
  const offsets = new Set([offsetAt(local - DAY_MS, zone), offsetAt(local + DAY_MS, zone)]);
  const [offset, other] = [...offsets].filter((each) => offsets.size === 1 || offsetAt(local - each, zone) === each);
  if (offset !== undefined && other === undefined) {
    // Before standard time an offset had seconds, which ISO 8601 can't write.
    return instantText(new Date(local - offset), fraction, offset % 60_000 === 0 ? offset / 60_000 : 0);
  }
  throw new Error(
    `The column "${column}" has a time at which the clocks of ${zone} changed, and the server does not say which instant it is. Select it AT TIME ZONE 'UTC'.`,
  );
}

function offsetAt(instant: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  if (/^[+-]/.test(timeZone)) return offsetIn(timeZone);
  const format = zoneFormats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  zoneFormats.set(timeZone, format);
  return offsetIn(format.format(instant));
}

function offsetIn(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /([+-])(\d\d):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
  return (sign === "-" ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}
