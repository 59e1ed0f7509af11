import type Oracledb from "oracledb";
import type { SqlColumn, SqlValue } from "../sql/driver.ts";
import { sqlValues } from "../sql/values.ts";
import { quoted } from "./dialect.ts";

export type Metadata = Pick<Oracledb.Metadata<unknown>, "name" | "dbType" | "precision" | "scale">;

const LEAST_EXPONENT = -130;

/** By type. oracledb would make a Date in the worker's zone, cut to milliseconds, and floats of the numbers in JSON. */
const AS_TEXT: Record<string, (name: string) => string> = {
  DATE: (name) => `TO_CHAR(${name}, 'SYYYY-MM-DD HH24:MI:SS')`,
  TIMESTAMP: (name) => `TO_CHAR(${name}, 'SYYYY-MM-DD HH24:MI:SS.FF9')`,
  TIMESTAMP_TZ: (name) => `TO_CHAR(${name}, 'SYYYY-MM-DD"T"HH24:MI:SS.FF9TZH:TZM')`,
  TIMESTAMP_LTZ: (name) => `TO_CHAR(SYS_EXTRACT_UTC(${name}), 'SYYYY-MM-DD"T"HH24:MI:SS.FF9')`,
  INTERVAL_DS: (name) => `TO_CHAR(${name})`,
  INTERVAL_YM: (name) => `TO_CHAR(${name})`,
  JSON: (name) => `JSON_SERIALIZE(${name} RETURNING CLOB)`,
};

export function typeOf({ dbType }: Metadata): string {
  return dbType?.name.replace("DB_TYPE_", "") ?? "";
}

/** The query, with the server making text of what the client would not read exactly. */
export function exactQuery(query: string, columns: readonly Metadata[]): string {
  if (!columns.some((column) => typeOf(column) in AS_TEXT)) return query;
  const selected = columns.map((column) => AS_TEXT[typeOf(column)]?.(quoted(column.name)) ?? quoted(column.name));
  return `SELECT ${selected.join(", ")} FROM (${query}\n)`;
}

/** A NUMBER as all its digits, and a LOB whole. */
export function fetchTypeOf(column: Metadata, oracledb: typeof Oracledb): { type: Oracledb.DbType } | undefined {
  const type = typeOf(column);
  if (type === "BLOB") return { type: oracledb.DB_TYPE_LONG_RAW };
  if (type === "CLOB") return { type: oracledb.DB_TYPE_LONG };
  if (type === "NCLOB") return { type: oracledb.DB_TYPE_LONG_NVARCHAR };
  return type === "NUMBER" ? { type: oracledb.DB_TYPE_VARCHAR } : undefined;
}

export function columnOf(column: Metadata): SqlColumn {
  const { name, precision, scale } = column;
  const traits: Record<string, Omit<SqlColumn, "name">> = {
    BOOLEAN: { kind: "boolean" },
    RAW: { kind: "bytes" },
    LONG_RAW: { kind: "bytes" },
    BLOB: { kind: "bytes" },
    // A scale of -127, or no precision, means that the point floats.
    NUMBER: precision && scale !== -127 ? { scale } : { lacks: (value) => floatingLimit(String(value), precision) },
    BINARY_FLOAT: { floatBits: 32 },
    BINARY_DOUBLE: { floatBits: 64 },
    DATE: { kind: "timestamp", scale: 0 },
    TIMESTAMP: { kind: "timestamp", scale: precision },
    TIMESTAMP_TZ: { kind: "instant", scale: precision },
    TIMESTAMP_LTZ: { kind: "instant", scale: precision },
  };
  return { name, ...traits[typeOf(column)] };
}

/** A FLOAT's precision is in bits. A NUMBER with none keeps 20 pairs of digits, counted from the point. */
function floatingLimit(text: string, bits = 0): string | undefined {
  const [, whole = "", fraction = "", exponent = 0] = /^\s*[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?\s*$/i.exec(text) ?? [];
  const first = (whole + fraction).search(/[1-9]/);
  if (first < 0) return undefined;
  const magnitude = whole.length - first + Number(exponent);
  if (magnitude <= LEAST_EXPONENT) return `no number below 1e${LEAST_EXPONENT}`;
  const most = bits ? Math.ceil(bits * Math.log10(2)) : 40 - Math.abs(magnitude % 2);
  return /[1-9]/.test((whole + fraction).slice(first + most)) ? `${most} digits` : undefined;
}

export function readerOf(column: Metadata): (value: unknown) => SqlValue {
  const [type, { name, kind, scale = 0 }] = [typeOf(column), columnOf(column)];
  return (value) => {
    if (value == null) return null;
    if (typeof value === "number" || typeof value === "boolean" || value instanceof Uint8Array) return value;
    if (typeof value !== "string") {
      throw new Error(
        `The column "${name}" has the type ${type}, which can't be read. Convert it to text in the query.`,
      );
    }
    if (type === "NUMBER") return exactNumber(value, scale);
    if (kind !== "timestamp" && kind !== "instant") return value;
    const [time = "", offset = "+00:00"] = value.trim().split(/(?=[+-]\d\d:\d\d$)/);
    return sqlValues.time(time) + (kind === "instant" ? offset.replace("+00:00", "Z") : "");
  };
}

function exactNumber(digits: string, scale: number): SqlValue {
  // It has no 0 before the point.
  const [whole = "", fraction = ""] = digits.replace(/^(-?)\./, "$10.").split(".");
  if (fraction || scale > 0) return `${whole}.${fraction.padEnd(scale, "0")}`;
  return sqlValues.integer(whole);
}
