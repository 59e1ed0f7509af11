import { types } from "node:util";
import { parse, stringify } from "devalue";
import { invalid, Refusal } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { Annotated } from "./annotated.ts";
import { Declared } from "./declared.ts";
import { findFault, isPlainObject, TOO_LARGE } from "./storable.ts";

/** A value as `encode` writes it. */
export type Encoded = string;

// devalue would store all the memory behind a view of bytes, and refuses `__proto__`, which JSON allows as a key.
const REDUCERS = {
  Buffer: (value: unknown) => Buffer.isBuffer(value) && [base64(value)],
  Bytes: (value: unknown) => types.isUint8Array(value) && [base64(value)],
  Entries: (value: unknown) => isPlainObject(value) && Object.hasOwn(value, "__proto__") && Object.entries(value),
  Declared: (value: unknown) => value instanceof Declared && [value.isSecret, value.value],
  Annotated: (value: unknown) => value instanceof Annotated && [value.value, value.note],
};

const REVIVERS = {
  Buffer: ([text]: [string]) => Buffer.from(bytesOf(text).buffer),
  Bytes: ([text]: [string]) => bytesOf(text),
  Entries: (entries: [string, unknown][]) => Object.fromEntries(entries),
  Declared: ([, value]: [boolean, unknown]) => value,
  Annotated: ([value]: [unknown]) => value,
};

/**
 * The stored form of JSON, undefined, bigints, Dates, Maps, Sets and bytes. Anything else is a Refusal whose message
 * begins with `what`, such as `The output of "load"`.
 */
export function encode(value: unknown, what: string): Encoded {
  const refusal = (fault: string): Refusal => invalid(`${what} can't be stored: ${fault}`);
  const fault = findFault(value);
  if (fault) throw refusal(fault);
  // devalue escapes NUL but not half of a surrogate pair, which UTF-8 cannot hold.
  const data = stringify(value, REDUCERS).replace(/\p{Surrogate}/gu, (half) => JSON.stringify(half).slice(1, -1));
  if (Buffer.byteLength(data) > LIMITS.valueBytes) throw refusal(TOO_LARGE);
  return data;
}

/** Gives back a value that was encoded, such as params or an output, with its Dates, Maps, Sets, bigints and bytes. */
export function decode(data: Encoded): unknown {
  return parse(data, REVIVERS);
}

/** As `decode`, but the parts that were declared secret or plain stay wrapped. */
export function decodeDeclared(data: Encoded): unknown {
  return parse(data, {
    ...REVIVERS,
    Declared: ([isSecret, value]: [boolean, unknown]) => new Declared(isSecret, value),
  });
}

/** As `decode`, but the parts that have a note stay wrapped. */
export function decodeAnnotated(data: Encoded): unknown {
  return parse(data, { ...REVIVERS, Annotated: ([value, note]: [unknown, unknown]) => new Annotated(value, note) });
}

export function hasAnnotations(data: Encoded): boolean {
  return data.includes('["Annotated",');
}

/** Of any size, since it is not for storing. */
export function withoutDeclarations(value: unknown): unknown {
  return decode(stringify(value, REDUCERS));
}

export function hasDeclarations(data: Encoded): boolean {
  return data.includes('["Declared",');
}

/** A decoded value as plain JSON, for showing. As in JSON, undefined is left out of an object and is null elsewhere. */
export function toJson(value: unknown): unknown {
  if (value === undefined) return null;
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (types.isDate(value)) return value.toJSON();
  if (types.isUint8Array(value)) return base64(value);
  if (Array.isArray(value) || types.isMap(value) || types.isSet(value)) return Array.from<unknown>(value).map(toJson);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([key, field]) => [key, toJson(field)]));
}

function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

/** A copy, because a small Buffer shares its memory with others. */
function bytesOf(text: string): Uint8Array {
  return new Uint8Array(Buffer.from(text, "base64"));
}
