import { createRequire } from "node:module";
import type * as Tedious from "tedious";
import type { Metadata } from "tedious/lib/metadata-parser.js";
import type * as Parser from "tedious/lib/value-parser.js";
import { findClient } from "../client-packages/import-client.ts";

/** The options of Zonda's connections. The parser is shared with any others in the process, which it leaves as they were. */
const exactConnections = new WeakSet<object>();
let wrapped: typeof Parser.readValue | undefined;

/**
 * tedious makes a float of a decimal and drops the offset of a time, and has no option for either. So they are read
 * again from their bytes: a decimal or money as a bigint of its smallest unit, and a time with its `offsetMinutes`.
 */
export function readExactly(client: Tedious.Connection): void {
  // An import would give a copy of its exports.
  const parser = createRequire(findClient("tedious", "SQL Server"))("./value-parser.js") as {
    readValue: typeof Parser.readValue;
  };
  exactConnections.add(client.config.options);
  if (parser.readValue === wrapped) return;
  const { readValue } = parser;
  wrapped = (buffer, start, metadata, options) => {
    const result = readValue(buffer, start, metadata, options);
    if (result.value !== null && exactConnections.has(options)) {
      result.value = exactValue(result.value, metadata, buffer, start, result.offset);
    }
    return result;
  };
  parser.readValue = wrapped;
}

/** A type whose name ends in N has its length in its first byte. */
function exactValue(read: unknown, { type }: Metadata, buffer: Buffer, start: number, end: number): unknown {
  if (type.name === "DateTimeOffset" && read instanceof Date) {
    return Object.assign(read, { offsetMinutes: buffer.readInt16LE(end - 2) });
  }
  if (type.name === "DecimalN" || type.name === "NumericN") {
    const size = BigInt(
      `0x${Buffer.from(buffer.subarray(start + 2, end))
        .reverse()
        .toString("hex")}`,
    );
    return buffer[start + 1] === 0 ? -size : size;
  }
  if (!type.name.includes("Money")) return read;
  if (end - start < 8) return BigInt(buffer.readInt32LE(end - 4));
  return (BigInt(buffer.readInt32LE(end - 8)) << 32n) + BigInt(buffer.readUInt32LE(end - 4));
}
