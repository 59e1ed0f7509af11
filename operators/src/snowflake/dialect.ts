import type { SqlDialect } from "../sql/driver.ts";
import {
  anyOf,
  BACKSLASH_BEFORE_HOLE,
  BACKSLASH_STRING,
  BLOCK_COMMENT,
  DOUBLE_QUOTED_NAME,
} from "../sql/script/patterns.ts";

const DOLLAR_QUOTED = /(?<![\w$])\$\$[^]*?\$\$/;
/** In PUT, GET and COPY a path may stand bare, and its slashes and stars begin no comment. */
const FILE_PATH = /\b(?:file|FILE):\/\/[^\s;?]*/;
/** What follows the name of a stage. Quotes around a name in there would be part of the path. */
const STAGE_PATH = /(?<=@[^\s/]*\/)[^\s;,)?]+/;
const LINE_COMMENT = /(?:--|\/\/)[^\r\n]*/;
const VERBATIM = anyOf(DOLLAR_QUOTED, FILE_PATH, STAGE_PATH);
const PLACEHOLDER = new RegExp(
  anyOf(/\?/, VERBATIM, LINE_COMMENT, BACKSLASH_STRING, DOUBLE_QUOTED_NAME, BLOCK_COMMENT),
  "g",
);
const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };

export const snowflakeDialect: SqlDialect = {
  name: "Snowflake",
  tokens: {
    verbatim: VERBATIM,
    lineComment: LINE_COMMENT,
    string: BACKSLASH_STRING,
    quotedName: DOUBLE_QUOTED_NAME,
    parameter: /\?/,
  },
  unescape,
  // A name in lower case means what it would mean bare, which is the same name in capitals.
  quoteName: (part) => `"${(/^[a-z_][a-z\d_$]*$/.test(part) ? part.toUpperCase() : part).replaceAll('"', '""')}"`,
  quotePlainName: (part) => `"${part.toUpperCase()}"`,
  placeholder: () => "?",
  maxParameters: 16_384,
  takesParameters:
    /^(?:\(|(?:select|insert|update|delete|merge|with|call|set)\b|create (?:\w+ ){0,4}table .*\b(?:select|values)\b)/,
  hasBody: /^(begin$|create (or replace )?(secure )?(procedure|task)\b)/,
  commitsAtOnce: /^(create|alter(?! session)|drop|undrop|comment|grant|revoke)\b/,
  typedLiterals: {
    types: /^(date|time|timestamp|interval)$/,
    cast(placeholder, type) {
      if (type === "interval") throw new Error("an interval must be a constant. Write DATEADD(day, ${n}, …).");
      return `CAST(${placeholder} AS ${type.toUpperCase()})`;
    },
  },
  emptyList: { in: "IN (SELECT NULL WHERE FALSE)", notIn: "NOT IN (SELECT NULL WHERE FALSE)" },
};

/** Puts a cast around each placeholder that has a type in `types`. */
export function withCasts(text: string, types: readonly (string | undefined)[]): string {
  let index = 0;
  return text.replace(PLACEHOLDER, (token) => {
    const type = token === "?" ? types[index++] : undefined;
    return type ? `CAST(? AS ${type})` : token;
  });
}

function unescape(text: string): string {
  return text.replace(/''|\\([0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|[^]|$)/g, (_, code?: string) => {
    if (code === undefined) return "'";
    if (code === "") throw new Error(BACKSLASH_BEFORE_HOLE);
    if (/^[xu]./.test(code)) return String.fromCharCode(Number.parseInt(code.slice(1), 16));
    return /^(0|\d{3})$/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (CONTROLS[code] ?? code);
  });
}
