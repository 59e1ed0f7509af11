import { createHash, randomUUID } from "node:crypto";
import type { Encoded } from "@zonda/core/values";

// A pointer stands in a value's place in the database: "@<object's name> <bytes> <SHA-256>". No value begins with an @.

export function isPointer(data: Encoded | null | undefined): data is `@${string}` {
  return data?.[0] === "@";
}

export function pointerTo(bytes: Uint8Array, name: string = randomUUID()): string {
  return `@${name} ${bytes.length} ${createHash("sha256").update(bytes).digest("hex")}`;
}

export function objectName(pointer: string): string {
  return pointer.slice(1, pointer.indexOf(" "));
}

/** Of the value itself, wherever it is. */
export function valueBytes(data: Encoded): number {
  return data.startsWith("@") ? Number(data.split(" ")[1]) : Buffer.byteLength(data);
}
