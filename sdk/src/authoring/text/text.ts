import { types } from "node:util";
import { invalid } from "@zonda/core/errors";
import { mapLeaves } from "../../templates/leaves.ts";
import { isFunction, lazy, type Reader, wrong } from "../build/readers.ts";
import { atCallSite, type CallSite, callSite } from "../errors.ts";
import type { Hole, Lazy, Text } from "../ref.ts";
import { MadeText, type Piece, piecesOf } from "./pieces.ts";

/**
 * Your own text with holes for values. Shell and SQL bind the holes, and take backslashes as you typed them. Anywhere
 * else it becomes a string, with JavaScript's escapes.
 *
 * @example
 * sql("warehouse", text`select * from ${ident(d.params.table)} where day = ${d.run.ds}`);
 */
export function text(parts: TemplateStringsArray, ...holes: Hole[]): Text {
  return makeText(text, "text", () => {
    if (!Object.hasOwn(parts ?? {}, "raw")) throw invalid("it is a tag. Write text`…`, with no brackets.");
    return parts.raw.flatMap((raw, index): Piece[] => {
      // A backtick and `${` can be typed in no other way.
      const typed = raw.replace(/\\\\|\\(`|\$\{)/g, (pair: string, escaped?: string) => escaped ?? pair);
      // JavaScript gives no text for an escape that it does not know, such as the \u of "C:\users".
      const words: Piece = { type: "text", text: parts[index] ?? typed, typed };
      return index < holes.length ? [words, ...piecesOf(hole(holes[index], `hole ${index + 1}`))] : [words];
    });
  });
}

/** A hole that is a table or column name. Dots separate parts; a part is quoted only if it needs to be. */
export function ident(name: Lazy<string>): Text {
  return makeText(ident, "ident", () => [{ type: "ident", value: lazy(identName)(name, "the name") }]);
}

/** `maker` is the function that the user called. What `read` refuses is a DagError at that call. */
export function makeText(maker: (...args: never[]) => unknown, name: string, read: (site: CallSite) => Piece[]): Text;
export function makeText(
  maker: (...args: never[]) => unknown,
  name: string,
  read: (site: CallSite) => Piece[],
): Pick<Text, "isText"> {
  const site = callSite(maker);
  return new MadeText(
    atCallSite(site, `${name}()`, () => read(site)),
    site,
  );
}

/** Gives a copy, so that a later change to a list can't add a Ref that has no edge. */
export const hole: Reader<unknown> = (value, name) =>
  mapLeaves(value, (leaf) => {
    if (types.isPromise(leaf)) throw invalid(`${name} holds a promise. Did you forget to await it?`);
    if (isFunction(leaf) || typeof leaf === "symbol") throw wrong(name, "a value, a Ref or a Text", leaf);
    return leaf;
  });

export const identName: Reader<string> = (value, name) => {
  if (typeof value === "string" && value !== "") return value;
  throw wrong(name, "the name of a table or a column", value);
};
