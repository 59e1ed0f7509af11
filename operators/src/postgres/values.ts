import { types } from "node:util";
import type { FieldDef } from "pg";
import type { SqlColumn, SqlParameter, SqlValue } from "../sql/driver.ts";
import { exactInteger, inUtc, isInt64 } from "../sql/values.ts";

export const OID = {
  /** The server works out the type from where the parameter stands, as it does for a string in quotes. */
  unspecified: 0,
  bool: 16,
  bytea: 17,
  int8: 20,
  int2: 21,
  int4: 23,
  text: 25,
  float4: 700,
  float8: 701,
  varchar: 1043,
  date: 1082,
  time: 1083,
  timestamp: 1114,
  timestamptz: 1184,
  timetz: 1266,
  numeric: 1700,
} as const;

const READERS: Record<number, (text: string) => SqlValue> = {
  [OID.bool]: (text) => text === "t",
  [OID.bytea]: (text) => Buffer.from(text.slice("\\x".length), "hex"),
  [OID.int2]: Number,
  [OID.int4]: Number,
  [OID.int8]: exactInteger,
  [OID.float4]: Number,
  [OID.float8]: Number,
  [OID.timestamptz]: (text) => inUtc(text)?.replace(" ", "T").concat("Z") ?? text,
};

/** In place of pg's own, which are shared by the whole process and read dates in the local zone. */
export function readerOf(oid: number): (text: string) => SqlValue {
  return READERS[oid] ?? String;
}

export function columnOf({
  name,
  dataTypeID,
  dataTypeModifier: modifier,
}: Pick<FieldDef, "name" | "dataTypeID" | "dataTypeModifier">): SqlColumn {
  const secondDigits = modifier < 0 ? 6 : modifier;
  switch (dataTypeID) {
    case OID.bool:
      return { name, kind: "boolean" };
    case OID.bytea:
      return { name, kind: "bytes" };
    case OID.int2:
    case OID.int4:
    case OID.int8:
      return { name, scale: 0 };
    case OID.float4:
      return { name, floatBits: 32 };
    case OID.float8:
      return { name, floatBits: 64 };
    case OID.numeric:
      // The scale is the low 11 bits, with a sign, after a header of 4.
      return { name, scale: modifier < 0 ? undefined : ((modifier - 4) << 21) >> 21 };
    case OID.date:
      return { name, kind: "date" };
    case OID.varchar:
      return { name, length: modifier < 0 ? undefined : modifier - 4 };
    case OID.time:
      return { name, kind: "time", scale: secondDigits };
    case OID.timetz:
      return {
        name,
        scale: secondDigits,
        lacks: (value) => (/\d{4}-\d\d-/.test(String(value)) ? "no day" : undefined),
      };
    case OID.timestamp:
      return { name, kind: "timestamp", scale: secondDigits };
    case OID.timestamptz:
      return { name, kind: "instant", scale: secondDigits };
    default:
      return { name };
  }
}

/** The type that the value would have if it were written out in the statement. */
export function typeOf(value: SqlParameter): number {
  if (value === null || typeof value === "string") return OID.unspecified;
  if (typeof value === "boolean") return OID.bool;
  if (typeof value === "object") return types.isDate(value) ? OID.timestamptz : OID.bytea;
  if (typeof value === "number" && !Number.isSafeInteger(value))
    return Number.isFinite(value) ? OID.numeric : OID.float8;
  if (value >= -(2 ** 31) && value < 2 ** 31) return OID.int4;
  return isInt64(BigInt(value)) ? OID.int8 : OID.numeric;
}

export function written(value: SqlParameter): SqlValue {
  if (typeof value === "string" && value.includes("\0")) {
    throw new Error("A value holds a NUL character, which PostgreSQL can't keep in text. Remove it, or use bytea.");
  }
  return types.isDate(value) ? value.toISOString() : value;
}
