import type { SqlDialect } from "../driver.ts";
import type { Token } from "./tokens.ts";

/** Every database takes this one, while a backslash is spelled differently in each. */
export const LIKE_ESCAPE = "ESCAPE '!'";

/** A string after LIKE that has holes among the author's text. It is "fixed" if no ESCAPE can be added to it. */
export type LikePattern = "escapable" | "fixed";

/** Nothing if one hole is the whole pattern, or if the author escapes for themselves. */
export function likePattern(texts: readonly string[], before?: Token, after?: Token): LikePattern | undefined {
  const next = after?.word ?? ";";
  if (!/^i?like$/.test(before?.word ?? "") || next === "escape" || texts.join("") === "") return undefined;
  const endsPattern = /^[a-z),;]/.test(next) && next !== "collate";
  return endsPattern && !texts.some((text) => text.includes("\\")) ? "escapable" : "fixed";
}

/** The pattern for `LIKE_ESCAPE` in which each value matches only itself, or nothing if each does already. */
export function escapedPattern(
  pattern: LikePattern,
  texts: readonly string[],
  values: readonly string[],
  { likeHasBrackets }: SqlDialect,
): string | undefined {
  const wildcards = likeHasBrackets ? /[%_[]/g : /[%_]/g;
  if (!values.some((value) => value.includes("\\") || value.search(wildcards) >= 0)) return undefined;
  if (pattern === "fixed") {
    throw new Error(
      "a value in a LIKE pattern holds a wildcard or a backslash. To match it as text, make the pattern one string with no backslash, cast or COLLATE: LIKE '%${x}%'.",
    );
  }
  const doubled = (text = ""): string => text.replaceAll("!", "!!");
  const pieces = values.map((value, index) => doubled(texts[index]) + doubled(value).replace(wildcards, "!$&"));
  return pieces.join("") + doubled(texts.at(-1));
}
