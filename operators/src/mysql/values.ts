import type { FieldPacket, TypedParameter, TypedParameterValue } from "mysql2";
import type { SqlColumn, SqlParameter, SqlValue } from "../sql/driver.ts";
import { exactInteger, isInt64, STRING_OR_NUMBER, shortestFloat, withoutSpareZeros } from "../sql/values.ts";

const TYPE = {
  tiny: 1,
  short: 2,
  long: 3,
  float: 4,
  double: 5,
  timestamp: 7,
  longlong: 8,
  int24: 9,
  date: 10,
  time: 11,
  datetime: 12,
  year: 13,
  bit: 16,
  json: 245,
  decimal: 246,
  blob: 252,
  varchar: 253,
  char: 254,
} as const;
/** The `decimals` of a float that is not declared with any, as `FLOAT(7, 2)` is. */
const FLOATING_POINT = 31;

export function columnOf({ name, columnType, decimals }: FieldPacket): SqlColumn {
  switch (columnType) {
    case TYPE.tiny:
    case TYPE.short:
    case TYPE.int24:
    case TYPE.long:
    case TYPE.longlong:
    case TYPE.decimal:
      return { name, scale: decimals };
    case TYPE.time:
      return { name, kind: "time", scale: decimals };
    case TYPE.year:
      // 24 would be 2024.
      return {
        name,
        lacks: (value) => (value === 0 || /^\d{4}$/.test(String(value)) ? undefined : "only a year of four digits"),
      };
    case TYPE.bit:
      // Of text it would take the bytes, so that "5" was 53.
      return {
        name,
        lacks: (value) =>
          typeof value === "bigint" || Number.isInteger(value) ? undefined : "only an integer or bytes",
      };
    case TYPE.json:
      return { name, parts: (text) => floatsIn(text).map((number) => [number, { name, floatBits: 64 }]) };
    case TYPE.blob:
    case TYPE.varchar:
    case TYPE.char:
      return { name, kind: "text" };
    case TYPE.float:
    case TYPE.double:
      return {
        name,
        floatBits: columnType === TYPE.float ? 32 : 64,
        scale: decimals < FLOATING_POINT ? decimals : undefined,
      };
    case TYPE.date:
      return { name, kind: "date" };
    case TYPE.datetime:
    case TYPE.timestamp:
      return { name, kind: "timestamp", scale: decimals };
    default:
      return { name };
  }
}

/** MySQL's JSON keeps each number as a float, unless it is an integer of 64 bits. MariaDB's is text. */
function floatsIn(json: string): string[] {
  const isInteger = (token: string): boolean =>
    /^-?\d+$/.test(token) && BigInt(token) >= -(2n ** 63n) && BigInt(token) < 2n ** 64n;
  return (json.match(STRING_OR_NUMBER) ?? []).filter((token) => !token.startsWith('"') && !isInteger(token));
}

/** Finishes what mysql2 has read, which is text for dates, decimals and big integers. */
export function exactValue(value: SqlValue, { columnType }: FieldPacket): SqlValue {
  switch (columnType) {
    case TYPE.longlong:
      return typeof value === "string" ? exactInteger(value) : value;
    case TYPE.bit:
      return Buffer.isBuffer(value) ? exactInteger(`0x0${value.toString("hex")}`) : value;
    case TYPE.float:
      return typeof value === "number" ? shortestFloat(value) : value;
    case TYPE.time:
    case TYPE.datetime:
    case TYPE.timestamp:
      return typeof value === "string" ? withoutSpareZeros(value) : value;
    default:
      return value;
  }
}

/** mysql2 would send a number as a double and a bigint as text, and either makes a comparison inexact. */
export function written(value: SqlParameter, typed: TypedParameter): SqlParameter | TypedParameterValue {
  if (typeof value === "bigint") return isInt64(value) ? typed.BIGINT(value) : typed.DECIMAL(String(value));
  if (typeof value !== "number") return value;
  if (!Number.isFinite(value)) throw new Error(`A value is ${value}, which MySQL has no number for.`);
  if (Number.isSafeInteger(value)) return typed.BIGINT(value);
  return String(value).includes("e") ? value : typed.DECIMAL(String(value));
}
