import { types } from "node:util";
import { toJson } from "@zonda/core/codec";
import { isPlainObject } from "@zonda/core/storable";
import { suggestion } from "@zonda/core/suggestion";
import { invalid } from "../build/mistake.ts";
import { type Part, pasted } from "../text/parts.ts";

/** What a template knows as an object with attributes of its own, such as a date. */
export abstract class PyObject {
  abstract attribute(name: string): unknown;
  abstract toString(): string;
}

/** An undefined value that can say why it is. */
export class Unset {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }
}

/** Words and holes that are handed about inside a template: what a macro or a `set` block wrote, a Text, or a name. */
export class Fragment {
  readonly parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.parts = parts;
  }

  /** Whatever is computed from it is one value, which in the place of a name would quietly be a constant. */
  toString(): string {
    if (!this.parts.some(({ type }) => type === "ident")) return pasted(this.parts);
    throw invalid("ident must be the last filter. For a list of names, write {{ names | ident }}.");
  }
}

export type PyFunction = (positional: unknown[], named: Record<string, unknown>) => unknown;

/** A function whose arguments may come by position or by name, as in Python. */
export function callable(parameters: readonly string[], body: (...args: unknown[]) => unknown): PyFunction {
  return (positional, named) => {
    const unknown = Object.keys(named).find((name) => !parameters.includes(name));
    if (unknown) throw invalid(`there is no argument "${unknown}".${suggestion(unknown, parameters)}`);
    if (positional.length > parameters.length) throw invalid(`there are more than ${parameters.length} arguments.`);
    return body(...parameters.map((name, index) => (index < positional.length ? positional[index] : named[name])));
  };
}

export function isCallable(value: unknown): value is PyFunction {
  return typeof value === "function";
}

/** As Python's `str` spells it. */
export function str(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (value === null || value === undefined) return "None";
  if (value instanceof PyObject || value instanceof Fragment) return value.toString();
  if (Array.isArray(value)) return `[${value.map(repr).join(", ")}]`;
  if (types.isUint8Array(value)) return str(toJson(value));
  if (!isPlainObject(value)) throw invalid("a function is no value. Call it, with ().");
  const fields = Object.entries(value).map(([key, field]) => `${repr(key)}: ${repr(field)}`);
  return `{${fields.join(", ")}}`;
}

/** Nothing is escaped, since that would hide a secret from masking. */
function repr(value: unknown): string {
  return typeof value === "string" ? `'${value}'` : str(value);
}

export function isTrue(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Fragment) return pasted(value.parts) !== "";
  return isPlainObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** What a loop over the value would meet. */
export function elementsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (typeof value === "string" || value instanceof Fragment) return Array.from(str(value));
  if (isPlainObject(value)) return Object.keys(value);
  throw invalid(`${kindOf(value)} is not a list.`);
}

export function numberOf(value: unknown): number {
  if (typeof value === "number") return value;
  throw invalid(`${kindOf(value)} is not a number.`);
}

export function kindOf(value: unknown): string {
  if (value === null || value === undefined) return "none";
  if (Array.isArray(value)) return "a list";
  if (value instanceof PyObject) return `"${value.toString()}"`;
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}
