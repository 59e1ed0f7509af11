import type { Outline } from "@zonda/sdk";
import { isOnlyHoles } from "./command-roles.ts";
import { ParsedScript, type Spot } from "./parsed-script.ts";
import { type Ban, MARK, syntaxBan } from "./syntax-bans.ts";
import { ValueFlow, wordBegunBy } from "./value-flow.ts";

/** Where a hole stands. Only in "words" can a list be several words. */
export type Place = "words" | "word" | "doubleQuotes" | "singleQuotes" | "comment";

export interface PlacedHole {
  at: number;
  place: Place;
  /** Its word is in a list of words and has nothing but holes, so it can be left out. */
  mayVanish: boolean;
  /** Where its word starts, if nothing but quotes and holes comes before it there. */
  wordAt?: number;
  /** The values that a command would take for an option, if they began that word. */
  options: RegExp[];
}

/** A script with `MARK` in each hole. */
export interface Placed {
  source: string;
  holes: PlacedHole[];
}

const IF_TRUSTED = `Or, if you trust the value, pass it unchecked: shell('… "$V" …', { env: { V: value } }).`;

/** Finds how each hole is quoted, and refuses one where bash might do more with a value than pass it on. */
export function placeHoles(outline: Readonly<Outline>): Placed {
  let source = "";
  const offsets: number[] = [];
  for (const part of outline) {
    if (part.type !== "text") offsets.push(source.length);
    const text = part.type === "text" ? part.text.replaceAll("\r\n", "\n") : MARK;
    source += source === "" ? text.replace(/^\uFEFF/, "") : text;
  }
  if (offsets.length === 0) return { source, holes: [] };
  const script = new ParsedScript(source, offsets);
  const flow = new ValueFlow(script);
  const holes = script.holes.map((hole): PlacedHole => {
    const ban = banOf(script, hole) ?? flow.banOf(hole);
    const place = ban ? { ...ban, instead: `${ban.instead}\n${IF_TRUSTED}` } : quotingOf(script, hole);
    if (typeof place !== "string") throw script.mistake(hole.at, `a hole ${place.where}`, place.instead);
    const mayVanish = listedWord(script, hole) !== undefined;
    return { at: hole.at, place, mayVanish, wordAt: wordBegunBy(hole)?.pos, options: flow.optionsOf(hole) };
  });
  return { source, holes };
}

function banOf(script: ParsedScript, { path }: Spot): Ban | undefined {
  return path
    .map((node, index) => script.commandBan(node, path[index + 1], path[index + 2]) ?? syntaxBan(node, path[index + 1]))
    .find(Boolean);
}

function quotingOf(script: ParsedScript, hole: Spot): Place | Ban {
  const { source } = script;
  const { path, at } = hole;
  const [inner] = path.filter(({ type }) => type !== "Literal").reverse();
  if (inner?.type === "SingleQuoted") return "singleQuotes";
  const isQuoted = inner?.type === "DoubleQuoted" || inner?.type === "HereDocBody";
  if (!isQuoted && inner?.type !== "Word") {
    const line = source.slice(source.lastIndexOf("\n", at) + 1, at);
    return /(^|[\s;&|()])#/.test(line)
      ? "comment"
      : { where: "stands where no value can", instead: "Make it an argument of a command." };
  }
  if (isEscaped(source, at)) return { where: "follows a backslash", instead: "Remove the backslash, or double it." };
  if (source[at - 1] === "$" && !isEscaped(source, at - 1)) {
    return { where: "follows a $", instead: "Remove the $. For a dollar sign, write '$' in single quotes." };
  }
  if (inner.type !== "Word") return "doubleQuotes";
  return listedWord(script, hole) === MARK ? "words" : "word";
}

/** The text of the hole's word, if that is nothing but holes and stands where any number of words may. */
function listedWord(script: ParsedScript, { path }: Spot): string | undefined {
  const [inner, outer] = path.filter(({ type }) => type !== "Literal").reverse();
  if (inner?.type !== "Word" || !isOnlyHoles(inner)) return undefined;
  const isArgument = outer?.type === "Command" && !script.rolesOf(outer).single.has(inner);
  const isInList = isArgument || outer?.type === "For" || outer?.type === "Select" || outer?.type === "ArrayValue";
  return isInList ? inner.text : undefined;
}

function isEscaped(source: string, at: number): boolean {
  let backslashes = 0;
  while (source[at - 1 - backslashes] === "\\") backslashes++;
  return backslashes % 2 === 1;
}
