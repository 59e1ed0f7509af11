import { inspect, types } from "node:util";
import { isPlainObject } from "@zonda/core/values";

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

/** What is wrong at one line of a template's source. */
export class LineError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

/** A wrong name or argument, which no run's values could put right. So a file that has one does not load. */
export class Misuse extends Error {}

/** The misuse of a value, where one of another type might have done. */
export class WrongType extends Misuse {}

/** A param or a task that this DAG does not have. */
export class Unavailable extends Error {}
