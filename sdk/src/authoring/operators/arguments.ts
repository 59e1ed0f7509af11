import { invalid } from "@zonda/core/errors";
import { isPlainObject } from "@zonda/core/values";
import type { KeptText, Part } from "../../templates/parts.ts";
import { options, plainObject, type Reader, wrong } from "../build/readers.ts";
import { targetOf } from "../build/refs.ts";
import type { RefTo } from "../ref.ts";
import { eachLeaf, isText } from "../text/pieces.ts";

/** Checks an operator's options as far as they are known at load. One that holds a Ref or a Text is left for the run. */
export function optionsAtLoad(readers: Record<string, Reader<unknown>>): Reader<Record<string, unknown>> {
  const read = options<Record<string, unknown>>(
    Object.fromEntries(Object.entries(readers).map(([key, reader]) => [key, unlessLazy(reader)])),
  );
  return (value, name) => {
    if (typeof value !== "function" || !targetOf(value)) return read(value, name);
    return Object.fromEntries(Object.keys(readers).map((key): [string, unknown] => [key, Reflect.get(value, key)]));
  };
}

function unlessLazy(read: Reader<unknown>): Reader<unknown> {
  return (value, name) => {
    let isLazy = false;
    eachLeaf(value, (leaf) => {
      isLazy ||= isText(leaf) || isRef(leaf);
    });
    if (!isLazy) read(value, name);
    return value;
  };
}

/** Unlike `string`, it never replaces a character. */
export const exactString: Reader<string> = (value, name) => {
  if (typeof value !== "string") throw wrong(name, "a string", value);
  if (value.includes("\0")) throw invalid(`${name} holds a NUL character, which can't be passed on.`);
  if (!value.isWellFormed()) throw invalid(`${name} holds half of a surrogate pair, which UTF-8 can't encode.`);
  return value;
};

/** A string, or what has one plain spelling. */
export const scalarText: Reader<string> = (value, name) =>
  typeof value === "number" || typeof value === "bigint" || typeof value === "boolean"
    ? String(value)
    : exactString(value, name);

/** An entry that is undefined counts as left out. */
export function recordOf<T>(read: Reader<T>): Reader<Record<string, T>> {
  return (value, name) => {
    const entries = Object.entries(plainObject(value, name)).filter(([, each]) => each !== undefined);
    return Object.fromEntries(entries.map(([key, each]) => [key, read(each, `${name}.${key}`)]));
  };
}

/** A Text that was kept in parts, or a string, which is all text. */
export const textParts: Reader<readonly Part[]> = (value, name) => {
  if (isKeptText(value)) return value.parts;
  if (typeof value !== "string") throw wrong(name, "a string or a Text", value);
  return [{ type: "text", text: value }];
};

function isKeptText(value: unknown): value is KeptText {
  return typeof value === "object" && value !== null && Array.isArray(Reflect.get(value, "parts"));
}

/** Whether this is a Ref, whose value is known only once the DAG runs. */
export function isRef(value: unknown): value is RefTo<unknown> {
  return targetOf(value) !== undefined;
}

/** Those of `names` that hold a Text. A string or a Ref there needs no keeping, since it has no holes. */
export function namesOfTexts(args: unknown, ...names: string[]): string[] {
  return names.filter((name) => isPlainObject(args) && isText(args[name]));
}
