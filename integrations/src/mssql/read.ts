import type { ColumnMetadata } from "tedious/lib/token/colmetadata-token-parser.js";
import type { SqlColumn, SqlValue } from "zonda";

/** tedious makes a float of a decimal, and this many digits can be got back from one. */
export const EXACT_DIGITS = 15;
const MONEY_SCALE = 4;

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
  const { colName: name, scale } = metadata;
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
    time: { scale },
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
    if (typeof value === "string") {
      if (type !== "bigint") return value;
      return Number.isSafeInteger(Number(value)) ? Number(value) : BigInt(value);
    }
    if (type !== "variant" && value instanceof Date) return timeText(value, type);
    if (type !== "variant" && typeof value === "number") {
      if (type === "real") return shortestFloat(value);
      return type === "decimal" || type === "money" ? decimalText(value, scale, name, type) : value;
    }
    throw new Error(
      `The column "${name}" is a sql_variant, which tedious can't read exactly. Cast it to its own type.`,
    );
  };
}

function decimalText(value: number, scale: number, name: string, type: string): string {
  const units = Math.round(Math.abs(value) * 10 ** scale);
  if (units >= 10 ** EXACT_DIGITS) {
    // As text, money has only two of its four places.
    const exact = type === "money" ? `CONVERT(varchar(41), [${name}], 2)` : `CAST([${name}] AS varchar(41))`;
    throw new Error(
      `The column "${name}" has a value of more than ${EXACT_DIGITS} digits, counting its ${scale} after the point, which tedious would round. Select ${exact} in its place.`,
    );
  }
  const digits = String(units).padStart(scale + 1, "0");
  return (value < 0 ? "-" : "") + (scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
}

function timeText(date: Date, type: string): string {
  const [day = "", clock = ""] = date.toISOString().slice(0, -1).split("T");
  if (type === "date") return day;
  // What is left after the milliseconds, in seconds.
  const rest = "nanosecondsDelta" in date ? Number(date.nanosecondsDelta) : 0;
  const time = (clock + String(Math.round(rest * 1e7)).padStart(4, "0")).replace(/\.?0*$/, "");
  if (type === "time") return time;
  return type === "datetimeoffset" ? `${day}T${time}Z` : `${day} ${time}`;
}

/** 0.1, and not the 0.10000000149011612 that its 32 bits make in 64. */
function shortestFloat(value: number): number {
  const candidates = Array.from({ length: 9 }, (_, index) => Number(value.toPrecision(index + 1)));
  return candidates.find((short) => Math.fround(short) === value) ?? value;
}
