import { types } from "node:util";
import type { SqlColumn, SqlParameter, SqlValue } from "../sql/driver.ts";
import { exactInteger, inUtc, isInt64 } from "../sql/values.ts";
import type { StoredValue } from "./serve.ts";

/** A column that is declared as anything but text, bytes or a float turns a decimal into a float all the same. */
export function columnOf({ name, type }: { name: string; type: string | null }): SqlColumn {
  const converts = type && (/int/i.test(type) || !/char|clob|text|blob|real|floa|doub|^any$/i.test(type));
  if (converts) return { name, digits: 15 };
  if (/char|clob|text/i.test(type ?? "")) return { name, kind: "text" };
  return /real|floa|doub/i.test(type ?? "") ? { name, floatBits: 64 } : { name };
}

export function exactValue(value: StoredValue): SqlValue {
  return typeof value === "bigint" ? exactInteger(value) : value;
}

/** libsql binds every number as a float, and knows no boolean or Date. */
export function written(value: SqlParameter): StoredValue {
  if (Number.isNaN(value)) throw new Error("A value is NaN, which SQLite would store as NULL.");
  if (typeof value === "boolean" || (typeof value === "number" && Number.isSafeInteger(value))) return BigInt(value);
  if (typeof value === "bigint" && !isInt64(value)) return String(value);
  // The form of SQLite's own CURRENT_TIMESTAMP, since dates are compared as text.
  return types.isDate(value) ? (inUtc(value.toISOString()) ?? value.toISOString()) : value;
}
