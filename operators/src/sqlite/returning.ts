import { tokenize } from "../sql/script/tokens.ts";
import { sqliteDialect } from "./dialect.ts";
import type { Returning } from "./serve.ts";

/** Takes a statement apart at its RETURNING, if it has one. */
export function returningOf(text: string): Returning | undefined {
  if (!/\breturning\b/i.test(text)) return undefined;
  const tokens = tokenize(text, sqliteDialect);
  const at = tokens.findIndex(({ word }) => word === "returning");
  if (at < 0 || !/^(insert|replace|update|delete|with)$/.test(tokens[0]?.word ?? "")) return undefined;
  const items: string[] = [];
  let [from, depth] = [at + 1, 0];
  for (let index = from; index <= tokens.length; index++) {
    const word = tokens[index]?.word ?? ",";
    if (word === "(") depth++;
    else if (word === ")") depth--;
    else if (word === "," && depth === 0) {
      items.push(text.slice(tokens[from]?.start, tokens[index - 1]?.end));
      from = index + 1;
    }
  }
  return { head: text.slice(0, tokens[at]?.end), items };
}
