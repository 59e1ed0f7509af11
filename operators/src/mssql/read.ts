import type { ColumnMetadata } from "tedious/lib/token/colmetadata-token-parser.js";
import type { SqlColumn, SqlValue } from "../sql/driver.ts";
import { instantText, utcText } from "../sql/driver-kit/times.ts";
import { sqlValues } from "../sql/values.ts";

const MONEY_SCALE = 4;
/** The length that is given for `varchar(max)`. */
const MAX_LENGTH = 0xffff;

/** The type's name in SQL, for those that tedious names by how they are sent. */
export function typeOf({ type, dataLength }: ColumnMetadata): string {
  if (type.name === "DateTimeN") return dataLength === 4 ? "smalldatetime" : "datetime";
  if (type.name === "FloatN") return dataLength === 4 ? "real" : "float";
  if (type.name === "IntN") return dataLength === 8 ? "bigint" : "int";
  if (/^(Numeric|Decimal)/.test(type.name)) return "decimal";
  if (type.name.includes("Money")) return "money";
  return type.name
    .replace(/^(Tiny|Small)Int$/, "int")
    .replace("BitN", "bit")
    .toLowerCase();
}

export function columnOf(metadata: ColumnMetadata): SqlColumn {
  const { colName: name, scale, dataLength = MAX_LENGTH } = metadata;
  const bytes = dataLength === MAX_LENGTH ? Infinity : dataLength;
  const traits: Record<string, Omit<SqlColumn, "name">> = {
    bit: { kind: "boolean" },
    binary: { kind: "bytes" },
    varbinary: { kind: "bytes" },
    image: { kind: "bytes" },
    udt: { kind: "bytes" },
    int: { scale: 0 },
    bigint: { scale: 0 },
    decimal: { scale },
    money: { scale: MONEY_SCALE },
    real: { floatBits: 32 },
    float: { floatBits: 64 },
    date: { kind: "date" },
    varchar: { length: bytes },
    nvarchar: { length: bytes / 2 },
    uniqueidentifier: {
      lacks: (value) => (/^(.{36}|\{.{36}\})\s*$/.test(String(value)) ? undefined : "36 characters"),
    },
    time: { kind: "time", scale },
    smalldatetime: { kind: "timestamp", scale: 0 },
    datetime: { kind: "timestamp", scale: 3 },
    datetime2: { kind: "timestamp", scale },
    datetimeoffset: { kind: "instant", scale },
  };
  return { name, ...traits[typeOf(metadata)] };
}

/** Finishes what tedious reads from a column, and throws where it has lost something. */
export function readerOf(metadata: ColumnMetadata): (value: unknown) => SqlValue {
  const [type, { name, scale = 0 }] = [typeOf(metadata), columnOf(metadata)];
  return (value) => {
    if (value === null || typeof value === "boolean" || value instanceof Uint8Array) return value;
    if (typeof value === "string") return type === "bigint" ? sqlValues.integer(value) : value;
    if (typeof value === "bigint") return decimalText(value, scale);
    if (typeof value === "number" && /^(int|float|real)$/.test(type))
      return type === "real" ? sqlValues.float32(value) : value;
    const time = value instanceof Date && type !== "variant" ? timeText(value, type) : undefined;
    if (time !== undefined) return time;
    throw new Error(
      `The column "${name}" is a ${type === "variant" ? "sql_variant" : type}, which tedious can't read exactly. Cast it to another type.`,
    );
  };
}

function decimalText(units: bigint, scale: number): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  return (units < 0n ? "-" : "") + (scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
}

function timeText(date: Date, type: string): string | undefined {
  // What is left after the milliseconds, in seconds.
  const rest = "nanosecondsDelta" in date ? Number(date.nanosecondsDelta) : 0;
  const fraction = String(date.getUTCMilliseconds() * 1e4 + Math.round(rest * 1e7)).padStart(7, "0");
  if (type === "datetimeoffset") {
    return "offsetMinutes" in date ? instantText(date, fraction, Number(date.offsetMinutes)) : undefined;
  }
  const text = utcText(date, fraction);
  const [day, time] = text.split(" ");
  return type === "date" ? day : type === "time" ? time : text;
}
