import type { Outline } from "@zonda/sdk";
import type { SqlDialect } from "../driver.ts";

/** Stands for each hole while a script is read. No database takes it in a statement's text. */
export const HOLE = "\0";

export interface Token {
  kind: (typeof QUOTED)[number] | "word" | "symbol" | "hole" | "semicolon" | "delimiter";
  text: string;
  /** As it appears among a statement's words. */
  word: string;
  start: number;
  end: number;
  line: number;
  /** How many holes come before it. */
  holesBefore: number;
}

const WORD = /[\w$\u0080-\uffff]+/y;
const SPACE = /\s+/y;
const DELIMITER_COMMAND = /delimiter[ \t]+([^\s\0]+)/iy;
const QUOTED = ["verbatim", "string", "quotedName", "parameter"] as const;

export function mistakeAt(line: number, message: string): Error {
  return new Error(`Line ${line} of the SQL: ${message}`);
}

export function sourceOf(outline: Readonly<Outline>): string {
  if (outline.some((part) => part.type === "text" && part.text.includes(HOLE))) {
    throw new Error("The SQL holds a NUL character. If it is a file, save it as UTF-8.");
  }
  const source = outline.map((part) => (part.type === "text" ? part.text : HOLE)).join("");
  return source.replace(/^\ufeff/, "");
}

/** All but spaces and comments. A separator, a `DELIMITER` command, and each use of what that sets, is a "delimiter". */
export function tokenize(source: string, dialect: SqlDialect): Token[] {
  const sticky = (pattern: RegExp): RegExp => new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, "")}y`);
  const lineComment = sticky(dialect.tokens.lineComment);
  const separator = dialect.tokens.separator && sticky(dialect.tokens.separator);
  const quoted = QUOTED.flatMap((kind) => {
    const pattern = dialect.tokens[kind];
    return pattern ? [{ kind, pattern: sticky(pattern) }] : [];
  });
  const tokens: Token[] = [];
  let [at, line, holesBefore] = [0, 1, 0];
  let delimiter: string | undefined;

  function match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(source);
  }

  function next(): [kind: Token["kind"] | "ignored", text: string] {
    const space = match(SPACE);
    if (space) return ["ignored", space[0]];
    const separated = separator && match(separator);
    if (separated) return ["delimiter", separated[0]];
    if (delimiter && source.startsWith(delimiter, at)) return ["delimiter", delimiter];
    const last = tokens.at(-1)?.kind ?? "delimiter";
    const isBetweenStatements = last === "delimiter" || (last === "semicolon" && !delimiter);
    const command = dialect.readsDelimiter && isBetweenStatements && match(DELIMITER_COMMAND);
    if (command) {
      delimiter = command[1] === ";" ? undefined : command[1];
      return ["delimiter", command[0]];
    }
    for (const { kind, pattern } of quoted) {
      const found = match(pattern);
      if (found) return [kind, found[0]];
    }
    const comment = source.startsWith("/*", at) ? blockComment(source, at, line, dialect) : match(lineComment)?.[0];
    if (comment) return ["ignored", comment];
    const word = match(WORD)?.[0];
    if (word) return ["word", delimiter ? word.slice(0, `${word}${delimiter}`.indexOf(delimiter, 1)) : word];
    const symbol = source.charAt(at);
    if (`'"\``.includes(symbol)) throw mistakeAt(line, `a ${symbol} is never closed.`);
    if (symbol === "\\") {
      throw mistakeAt(
        line,
        "a backslash stands outside any string. SQL is sent as it is typed, so \\n is no new line.",
      );
    }
    if (symbol === ";" && !delimiter) return ["semicolon", symbol];
    return [symbol === HOLE ? "hole" : "symbol", symbol];
  }

  while (at < source.length) {
    const [kind, text] = next();
    if (kind !== "ignored") {
      const word = kind === "word" || kind === "symbol" || kind === "semicolon" ? text.toLowerCase() : "?";
      tokens.push({ kind, text, word, start: at, end: at + text.length, line, holesBefore });
    }
    for (const character of text) {
      if (character === "\n") line++;
      else if (character === HOLE) holesBefore++;
    }
    at += text.length;
  }
  return tokens;
}

function blockComment(source: string, start: number, line: number, { nestsComments }: SqlDialect): string {
  const marks = nestsComments ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(source);
    if (!mark) throw mistakeAt(line, "a /* is never closed.");
    depth += mark[0] === "/*" ? 1 : -1;
  }
  return source.slice(start, marks.lastIndex);
}
