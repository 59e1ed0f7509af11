import { types } from "node:util";
import type { TYPES } from "tedious";
import type { DataType } from "tedious/lib/data-type.js";
import type { ColumnMetadata } from "tedious/lib/token/colmetadata-token-parser.js";
import type { SqlParameter, SqlValue } from "../sql/driver.ts";
import { isInt64, sqlValues } from "../sql/values.ts";
import { typeOf } from "./read.ts";

/** tedious sends a decimal from a float, which holds this many digits. */
const EXACT_DIGITS = 15;

export interface Parameter {
  type: DataType;
  value: unknown;
  options?: { precision: number; scale: number };
}

/** With the type that the value would have if it were written out in the statement. */
export function parameterOf(value: SqlParameter, sql: typeof TYPES): Parameter {
  if (value === null || typeof value === "string") return { type: sql.NVarChar, value };
  if (typeof value === "boolean") return { type: sql.Bit, value };
  if (types.isDate(value)) return { type: sql.DateTime2, value };
  if (typeof value === "object") return { type: sql.VarBinary, value: Buffer.from(value) };
  if (typeof value === "bigint" || Number.isSafeInteger(value)) {
    if (value >= -(2 ** 31) && value < 2 ** 31) return { type: sql.Int, value: Number(value) };
    return { type: isInt64(BigInt(value)) ? sql.BigInt : sql.NVarChar, value: String(value) };
  }
  if (!Number.isFinite(value)) throw new Error(`A value is ${value}, which SQL Server has no number for.`);
  const [, whole = "", fraction] = /^-?(\d+)\.(\d+)$/.exec(String(value)) ?? [];
  if (!fraction || whole.length + fraction.length > EXACT_DIGITS) return { type: sql.Float, value };
  return { type: sql.Decimal, value, options: { precision: EXACT_DIGITS, scale: fraction.length } };
}

/**
 * For a transfer. The rows of a VALUES are first converted to one type, which can round, so each column's values are
 * sent as one type: text, unless it holds bytes or floats.
 */
export function writerOf(metadata: ColumnMetadata, sql: typeof TYPES): (value: SqlValue) => Parameter {
  const type = typeOf(metadata);
  const wouldChange = (why: string): Error =>
    new Error(`the column "${metadata.colName}" is a ${type}, and would change a value: ${why}.`);
  return (value) => {
    if (value instanceof Uint8Array) return { type: sql.VarBinary, value: Buffer.from(value) };
    if (value === null) return { type: /binary|image|udt/.test(type) ? sql.VarBinary : sql.NVarChar, value };
    if (typeof value === "number" && /^(float|real)$/.test(type)) return { type: sql.Float, value };
    let text = typeof value === "boolean" ? String(Number(value)) : String(value);
    // It would be 0, or the first of January 1900.
    if (/^(int|bigint|bit|money|float|real)$|date|time/.test(type) && text.trim() === "")
      throw wouldChange("it can't be empty");
    if (/^(decimal|money|int|bigint)$/.test(type)) text = withoutExponent(text);
    if (/^(int|bigint)$/.test(type)) text = text.replace(/\.0*$/, "");
    if (type.endsWith("datetime")) text = sqlValues.time(text);
    if (type === "datetime" && /\.\d\d[^37]/.test(text)) throw wouldChange("it counts in 300ths of a second");
    if (type === "smalldatetime" && /:\d\d:(?!00)/.test(text)) throw wouldChange("it has no seconds");
    if (/^(varchar|char|text)$/.test(type) && losesCharacters(text, metadata, sql)) {
      throw wouldChange("its code page lacks a character. Make it an nvarchar");
    }
    return { type: sql.NVarChar, value: text };
  };
}

/** One that a code page lacks becomes a question mark. */
function losesCharacters(text: string, { collation }: ColumnMetadata, sql: typeof TYPES): boolean {
  const unusual = text.replace(/\p{ASCII}/gu, "");
  if (!unusual) return false;
  const encoded: unknown = sql.VarChar.validate(unusual, collation);
  return Buffer.isBuffer(encoded) && encoded.includes("?");
}

/** The server reads "1e-7" only as a float. */
function withoutExponent(text: string): string {
  const [, sign, whole, fraction = "", exponent] = /^(-?)(\d+)(?:\.(\d+))?e([+-]?\d{1,3})$/i.exec(text) ?? [];
  if (!whole) return text;
  const point = whole.length + Number(exponent);
  const digits = ("0".repeat(Math.max(1 - point, 0)) + whole + fraction).padEnd(point, "0");
  return `${sign}${digits.slice(0, Math.max(point, 1))}.${digits.slice(Math.max(point, 1))}`;
}
