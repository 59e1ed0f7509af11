import { inspect, types } from "node:util";
import { Refusal } from "@zonda/core/errors/refusal";
import { isPlainObject } from "@zonda/core/values/storable";

export function invalid(message: string): Refusal {
  return new Refusal("INVALID", message);
}

/** Neither test is enough alone: an Error may be of another realm, and a DOMException is not native. */
export function isError(value: unknown): value is Error {
  return value instanceof Error || types.isNativeError(value);
}

export function errorMessage(thrown: unknown): string {
  return isError(thrown) ? thrown.message : String(thrown);
}

/** How an error's message names a value that is wrong. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "a list";
  return isPlainObject(value) ? "an object" : inspect(value, { depth: -1 });
}
