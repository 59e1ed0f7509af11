import type { SqlDialect } from "../driver.ts";
import type { Token } from "./tokens.ts";

/** Enough to get past `create or replace definer = a @ b` to what is being made. */
const HEAD_WORDS = 16;
/** After END, these close something that BEGIN did not open. */
const OTHER_BLOCKS = new Set(["if", "case", "loop", "while", "repeat", "for"]);

export function wordsOf(tokens: readonly Token[]): string {
  return tokens.map(({ word }) => word).join(" ");
}

/** The tokens of each statement, without what ends it. */
export function splitStatements(tokens: readonly Token[], dialect: SqlDialect): Token[][] {
  const statements: Token[][] = [];
  let statement: Token[] = [];
  let [brackets, blocks] = [0, 0];
  const startsAs = (head?: RegExp): boolean => head?.test(wordsOf(statement.slice(0, HEAD_WORDS))) ?? false;
  for (const [index, token] of tokens.entries()) {
    const mayEnd = token.kind === "semicolon" && brackets <= 0 && blocks === 0;
    if (token.kind === "delimiter" || (mayEnd && !startsAs(dialect.runsToSeparator))) {
      statements.push(statement);
      [statement, brackets, blocks] = [[], 0, 0];
      continue;
    }
    const [before, after] = [statement.at(-1), tokens[index + 1]];
    statement.push(token);
    if (token.word === "(") brackets++;
    else if (token.word === ")") brackets--;
    else if (brackets > 0) continue;
    else if (opensBlock(token, before, after) && startsAs(dialect.hasBody)) blocks++;
    else if (blocks > 0 && closesBlock(token, before, after)) blocks--;
  }
  return [...statements, statement].filter((each) => each.length > 0);
}

// A column may be named "begin" or "end", and a CASE has an END too.
function opensBlock(token: Token, before?: Token, after?: Token): boolean {
  if (token.word !== "begin" || after?.kind !== "word" || after.word === "work") return false;
  return !/^([.,=<>+*/-]|select|of|by|set|where|and|or)$/.test(before?.word ?? "");
}

function closesBlock(token: Token, before?: Token, after?: Token): boolean {
  return token.word === "end" && /^(;|begin|atomic)$/.test(before?.word ?? "") && !OTHER_BLOCKS.has(after?.word ?? "");
}
