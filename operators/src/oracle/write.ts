import { types } from "node:util";
import type Oracledb from "oracledb";
import type { SqlParameter, SqlValue } from "../sql/driver.ts";
import { type Metadata, typeOf } from "./read.ts";

type Cell = string | number | Buffer | null;

const ZONED = /^(\S+)[T ](\d\d:\d\d:\d\d)(\.\d+)?(?:Z|([+-]\d\d):?(\d\d)?)$/;

export function parameterOf(value: SqlParameter, oracledb: typeof Oracledb): Oracledb.BindParameter {
  // As any other type, it would be written in the worker's zone.
  if (types.isDate(value)) return { type: oracledb.DB_TYPE_TIMESTAMP_TZ, val: value };
  if (value instanceof Uint8Array) return { val: Buffer.from(value) };
  if (typeof value === "number" && !isNumber(value)) return { type: oracledb.DB_TYPE_BINARY_DOUBLE, val: value };
  // Older servers than 23 have no booleans in SQL, and that one takes 1 and 0 for them.
  return { val: typeof value === "boolean" ? Number(value) : value };
}

/** Whether it is in the range of a NUMBER. */
function isNumber(value: number): boolean {
  return value === 0 || (Math.abs(value) >= 1e-129 && Math.abs(value) < 1e126);
}

/** One column of a transfer's rows. They are bound as one type: text, unless they are bytes or floats. */
export function boundColumn(
  column: Metadata,
  values: readonly SqlValue[],
  oracledb: typeof Oracledb,
): { definition: Oracledb.BindDefinition; cells: Cell[] } {
  const type = typeOf(column);
  if (/^BINARY_(DOUBLE|FLOAT)$/.test(type) && values.every((value) => value === null || typeof value === "number")) {
    return { definition: { type: oracledb.DB_TYPE_BINARY_DOUBLE }, cells: [...values] };
  }
  const cells = values.map((value) => cellOf(value, type));
  const isBytes = /RAW|BLOB/.test(type) || cells.some((cell) => Buffer.isBuffer(cell));
  const isNational = /^N(CHAR|VARCHAR|CLOB)$/.test(type);
  const maxSize = cells.reduce((most, cell) => Math.max(most, Buffer.byteLength(cell ?? "") * (isNational ? 2 : 1)), 1);
  const text = isNational ? oracledb.DB_TYPE_NVARCHAR : oracledb.DB_TYPE_VARCHAR;
  return { definition: { type: isBytes ? oracledb.DB_TYPE_RAW : text, maxSize }, cells };
}

/** A time is put in the session's format. */
function cellOf(value: SqlValue, type: string): string | Buffer | null {
  if (value === null) return null;
  if (value instanceof Uint8Array) return Buffer.from(value);
  const text = String(typeof value === "boolean" ? Number(value) : value);
  if (type === "DATE") return text.replace("T", " ").replace(/\.0*$/, "");
  if (!type.startsWith("TIMESTAMP")) return text;
  const [, day, time, fraction = ".0", hours = "+00", minutes = "00"] = ZONED.exec(text) ?? [];
  if (!day) return text.replace("T", " ");
  return `${day} ${time}${fraction} ${hours}:${minutes}`;
}

/** Text for a column in the local zone would be read with no zone at all. */
export function insertedAs(column: Metadata, placeholder: string): string {
  return typeOf(column) === "TIMESTAMP_LTZ" ? `TO_TIMESTAMP_TZ(${placeholder})` : placeholder;
}
