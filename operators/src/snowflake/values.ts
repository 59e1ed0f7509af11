import { types } from "node:util";
import type { Bind, Column } from "snowflake-sdk";
import type { SqlColumn, SqlParameter, SqlValue } from "../sql/driver.ts";
import { instantText, utcText } from "../sql/driver-kit/times.ts";
import { sqlValues } from "../sql/values.ts";

/** The zone of a TIMESTAMP_TZ is its offset in minutes. */
type Timestamp = Date & { getNanoSeconds(): number; getTimezone(): number | string };

/** The client has no way to bind these, so they go as text with the type to cast it to. */
export function written(value: SqlParameter): { bind: Bind; type?: string } {
  if (typeof value === "bigint") return { bind: String(value), type: "NUMBER(38, 0)" };
  if (types.isUint8Array(value)) return { bind: Buffer.from(value).toString("hex"), type: "BINARY" };
  if (types.isDate(value)) return { bind: utcText(value), type: "TIMESTAMP_NTZ" };
  // It would send NaN as null, and 1e21 as an integer.
  if (typeof value === "number" && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER))
    return { bind: String(value).replace("Infinity", "inf"), type: "DOUBLE" };
  return { bind: value };
}

export function columnOf(column: Column): SqlColumn {
  const [name, scale] = [column.getName(), column.getScale()];
  if (column.isTimestamp()) return { name, kind: column.isTimestampNtz() ? "timestamp" : "instant", scale };
  if (column.isBoolean()) return { name, kind: "boolean" };
  if (column.isBinary()) return { name, kind: "bytes" };
  if (column.getType() === "real") return { name, floatBits: 64 };
  if (column.isDate()) return { name, kind: "date" };
  if (column.isTime()) return { name, kind: "time", scale };
  if (column.isString()) return { name, kind: "text" };
  return column.getType() === "fixed" ? { name, scale } : { name };
}

/** Finishes what the client has read, which is text for numbers, times and JSON, and a Date with nanoseconds. */
export function readerOf(column: Column): (value: SqlParameter) => SqlValue {
  const read = textReader(column);
  return (value) => {
    if (typeof value === "string") return read(value);
    // The client hangs functions of its own on a Buffer.
    if (!types.isDate(value)) return types.isUint8Array(value) ? Buffer.from(value) : value;
    if (column.isDate()) return utcText(value).slice(0, -" 00:00:00".length);
    const timestamp = value as Timestamp;
    const fraction = String(timestamp.getNanoSeconds()).padStart(9, "0");
    if (column.isTimestampNtz()) return utcText(value, fraction);
    return instantText(value, fraction, column.isTimestampTz() ? Number(timestamp.getTimezone()) : 0);
  };
}

function textReader(column: Column): (text: string) => SqlValue {
  if (column.getType() === "real") return (text) => Number(text.replace(/inf$/i, "Infinity"));
  if (column.getType() === "fixed" && column.getScale() === 0) return sqlValues.integer;
  if (column.isTime()) return sqlValues.time;
  if (column.isVariant() || !(column.isObject() || column.isArray() || column.isMap())) return String;
  throw new Error(
    `The column "${column.getName()}" has a structured type, whose numbers the client would round. Cast it to VARIANT.`,
  );
}
