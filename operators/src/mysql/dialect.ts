import type { SqlDialect } from "../sql/driver.ts";
import {
  anyOf,
  BACKSLASH_BEFORE_HOLE,
  BACKSLASH_STRING,
  CREATE_TABLE_AS,
  DOLLAR_QUOTED,
  nameQuoter,
  PLAIN_STRING,
  prefixed,
  QUOTED_NAME,
} from "../sql/script/patterns.ts";
import { KEYWORDS } from "./keywords.ts";

// `\%` and `\_` keep their backslash, for LIKE.
const ESCAPES: Record<string, string> = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "\t",
  Z: "\x1a",
  "%": "\\%",
  _: "\\_",
};
const DOUBLE_QUOTED_STRING = /"[^"\\]*(?:(?:""|\\[^])[^"\\]*)*"/;
const EXECUTED_COMMENT = /\/\*(?:M?!|\+)[^]*?\*\//;

export function mysqlDialect(sqlMode = ""): SqlDialect {
  const backslashes = !sqlMode.includes("NO_BACKSLASH_ESCAPES");
  return {
    name: "MySQL",
    tokens: {
      verbatim: anyOf(DOLLAR_QUOTED, EXECUTED_COMMENT),
      // With no space after it, `--` is two minus signs.
      lineComment: /(?:#|--(?=\s|$))[^\n]*/,
      string: prefixed(/[nN]?/, backslashes ? BACKSLASH_STRING : PLAIN_STRING),
      // Double quotes hold a string on one server and a name on the next, so they never hold a value.
      quotedName:
        backslashes && !sqlMode.includes("ANSI_QUOTES") ? anyOf(DOUBLE_QUOTED_STRING, QUOTED_NAME) : QUOTED_NAME,
      parameter: /\?/,
    },
    readsDelimiter: true,
    unescape: backslashes ? unescape : undefined,
    // `_utf8` and its like introduce a string.
    quoteName: nameQuoter("`", /^[a-z]\w*$/i, KEYWORDS),
    quotePlainName: (part) => `\`${part}\``,
    doubleQuotesStrings: !sqlMode.includes("ANSI_QUOTES"),
    placeholder: () => "?",
    // MariaDB does, though MySQL 8 reads it.
    dropsOffsets: true,
    maxParameters: 65_535,
    takesParameters: anyOf(
      /^(?:\(|(?:select|insert|replace|update|delete|with|values|call|do|explain)\b|set (?!password|names|role))/,
      CREATE_TABLE_AS,
    ),
    hasBody:
      /^((create|alter) (or replace )?(definer = .*)?(aggregate )?(trigger|procedure|function|event)\b|begin not\b|begin$)/,
    commitsAtOnce:
      /^(?!(create|drop) (or replace )?temporary )(create|alter|drop|truncate|rename|lock|analyze|optimize|repair|grant|revoke|flush)\b/,
    typedLiterals: {
      types: /^(date|time|timestamp)$/,
      cast: (placeholder, type) =>
        `CAST(${placeholder} AS ${type === "date" ? "DATE" : type === "time" ? "TIME(6)" : "DATETIME(6)"})`,
    },
    emptyList: { in: "IN (SELECT NULL FROM DUAL WHERE FALSE)", notIn: "NOT IN (SELECT NULL FROM DUAL WHERE FALSE)" },
  };
}

function unescape(text: string): string {
  return text.replace(/''|\\([^]|$)/g, (_, code?: string) => {
    if (code === "") throw new Error(BACKSLASH_BEFORE_HOLE);
    return code === undefined ? "'" : (ESCAPES[code] ?? code);
  });
}
