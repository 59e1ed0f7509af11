// Trino's protocol has no place for values. They follow USING as literals, and the server puts them into the parsed statement.
import { types } from "node:util";
import type { SqlParameter, SqlValue } from "../sql/driver.ts";
import { utcText } from "../sql/driver-kit/times.ts";
import { isInt64 } from "../sql/values.ts";

/** A doubled quote is the only escape that Trino's strings have. */
export function quoted(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** `type` is what the author wrote before the hole, and `timeZone` is the session's. */
export function literal(value: SqlParameter, type?: string, timeZone = "UTC"): string {
  if (value === null) return "NULL";
  if (types.isUint8Array(value)) return `X'${Buffer.from(value).toString("hex")}'`;
  if (types.isDate(value)) {
    // The server takes a timestamp with no zone to be in the session's.
    const zoned = `(TIMESTAMP '${utcText(value)} UTC' AT TIME ZONE ${quoted(timeZone)})`;
    const timestamp = timeZone === "UTC" ? `TIMESTAMP '${utcText(value)}'` : zoned;
    return type === undefined || type === "TIMESTAMP" ? timestamp : `CAST(${timestamp} AS ${type})`;
  }
  if (type) return `${type} ${quoted(type === "TIMESTAMP" ? timestampText(String(value)) : String(value))}`;
  if (typeof value === "string") return quoted(value);
  const text = String(value);
  if (typeof value === "boolean" || Number.isSafeInteger(value)) return text;
  if (typeof value === "bigint") return `${isInt64(value) ? "BIGINT" : "DECIMAL"} '${text}'`;
  // 19.9 is a decimal, as it is when written out. Past 15 digits, Trino would make the wrong double of one.
  return `${/^-?(?=.{3,16}$)\d+\.\d+$/.test(text) ? "DECIMAL" : "DOUBLE"} '${text}'`;
}

/** For a column of a known type, since Trino never makes a date or a decimal of a string unasked. */
export function columnLiteral(value: SqlValue, type: string): string {
  if (value === null || types.isUint8Array(value)) return literal(value);
  const text = String(value);
  // A cast would cut a string that is too long, where an insert refuses it.
  if (/^(var)?char\b/.test(type)) return quoted(text);
  if (/^(json|array|map|row)\b/.test(type)) return `CAST(JSON ${quoted(text)} AS ${type})`;
  if (type === "date") return `DATE ${quoted(text.replace(/[T ][0:.]+$/, ""))}`;
  if (/^(tinyint|smallint|integer|bigint)$/.test(type)) return `${type} ${quoted(text.replace(/\.0*$/, ""))}`;
  // A transferred time that has no zone is in UTC, whichever the session is in.
  if (/^time.* with time zone$/.test(type) && /^(\d{4}-\d\d-\d\d|.*[T ][\d:.]+|[\d:.]+)$/.test(text)) {
    return `CAST(${quoted(`${timestampText(text)} +00:00`)} AS ${type})`;
  }
  return `CAST(${quoted(type.startsWith("timestamp") ? timestampText(text) : text)} AS ${type})`;
}

/** Trino does not read the T and Z of ISO 8601. */
function timestampText(text: string): string {
  return text.replace(/(?<=\d)T(?=\d)/, " ").replace(/(?<=\d)Z$/, " UTC");
}
