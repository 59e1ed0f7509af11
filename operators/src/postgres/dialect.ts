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

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** `backslashes` is for a server whose `standard_conforming_strings` is off. */
export function postgresDialect(backslashes = false): SqlDialect {
  return {
    name: "PostgreSQL",
    tokens: {
      verbatim: anyOf(DOLLAR_QUOTED, prefixed(/[uU]&/, PLAIN_STRING)),
      lineComment: /--[^\r\n]*/,
      string: anyOf(
        prefixed(/[eE]/, BACKSLASH_STRING),
        prefixed(/[nN]?/, backslashes ? BACKSLASH_STRING : PLAIN_STRING),
      ),
      quotedName: QUOTED_NAME,
      parameter: /\$\d+/,
    },
    nestsComments: true,
    unescape: (text, prefix) => (backslashes || prefix === "e" ? unescape(text) : text.replaceAll("''", "'")),
    // A bare name is folded to lower case.
    quoteName: nameQuoter('"', /^[a-z_][a-z\d_]*$/, KEYWORDS),
    quotePlainName: (part) => `"${part.replace(/[A-Z]/g, (letter) => letter.toLowerCase())}"`,
    placeholder: (position) => `$${position}`,
    repeatsPlaceholders: true,
    readsOffsets: true,
    maxParameters: 65_535,
    takesParameters: anyOf(
      /^(?:\(|(?:select|insert|update|delete|merge|with|values|call|explain|declare)\b)/,
      CREATE_TABLE_AS,
    ),
    hasBody: /^create (or replace )?(function|procedure)\b/,
    typedLiterals: {
      types:
        /^(date|time(stamp)?(tz)?( \( \d \))?( with(out)? time zone)?|interval|uuid|jsonb?|jsonpath|numeric|decimal|int(eger|[248])?|bigint|smallint|real|double precision|bool(ean)?|text|varchar|bytea|inet|cidr|xml|regclass)$/,
      cast(placeholder, type, next) {
        // A cast reads a bare number as seconds, whatever unit follows.
        if (type === "interval" && /^(year|month|day|hour|minute|second)$/.test(next)) {
          throw new Error(`put the unit of an interval inside its quotes: INTERVAL '\${n} ${next}'.`);
        }
        return `CAST(${placeholder} AS ${type})`;
      },
    },
    emptyList: { in: "= ANY('{}')", notIn: "<> ALL('{}')" },
  };
}

function unescape(text: string): string {
  return text.replace(/''|\\([0-7]{1,3}|x[\da-fA-F]{1,2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^]|$)/g, (_, code?: string) => {
    if (code === undefined) return "'";
    if (code === "") throw new Error(BACKSLASH_BEFORE_HOLE);
    if (/^[uU]./.test(code)) return String.fromCodePoint(Number.parseInt(code.slice(1), 16));
    if (!/^([0-7]|x.)/.test(code)) return CONTROLS[code] ?? code;
    const byte = Number(code.startsWith("x") ? `0${code}` : `0o${code}`);
    if (byte > 0x7f) throw new Error(`\\${code} is a byte, in a string with a hole. Write the character itself.`);
    return String.fromCharCode(byte);
  });
}
