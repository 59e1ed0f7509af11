import type { SqlDialect, SqlParameter } from "../sql/driver.ts";
import { anyOf, BLOCK_COMMENT, DOUBLE_QUOTED_NAME, PLAIN_STRING, prefixed } from "../sql/script/patterns.ts";

const LINE_COMMENT = /--[^\r\n]*/;
/** A placeholder, after the mark of its type if it has one, or else a token that can hold none. */
const PLACEHOLDER = new RegExp(
  anyOf(/(?:\/\*as ([A-Z]+)\*\/)?(\?)/, PLAIN_STRING, DOUBLE_QUOTED_NAME, LINE_COMMENT, BLOCK_COMMENT),
  "g",
);

/** A word, a placeholder or any other token, of which only comments can stand between a word and what it governs. */
const TOKEN = new RegExp(anyOf(LINE_COMMENT, BLOCK_COMMENT, PLAIN_STRING, DOUBLE_QUOTED_NAME, /\w+|\S/), "g");
const COMMENT = /^(--|\/\*)/;
const BEFORE_COUNT = /(^| )(limit|offset|fetch (first|next))$/i;

export const trinoDialect: SqlDialect = {
  name: "Trino",
  tokens: {
    verbatim: anyOf(prefixed(/[uU]&/, PLAIN_STRING), /\$\$[^]*?\$\$/),
    lineComment: LINE_COMMENT,
    string: PLAIN_STRING,
    quotedName: DOUBLE_QUOTED_NAME,
    parameter: /\?/,
  },
  // Quotes do not change the case that a name is looked up in.
  quoteName: (part) => `"${part.replaceAll('"', '""')}"`,
  placeholder: () => "?",
  // A server takes a million characters in a statement, and plans each literal.
  maxParameters: 4_000,
  takesParameters:
    /^(?:\(|(?:select|insert|update|delete|merge|with|values|call|explain|set session)\b|create (?:or replace )?table .*\b(?:select|values)\b|alter table .*\bexecute\b)/,
  hasBody: /^create (or replace )?function\b/,
  typedLiterals: {
    types: /^(date|time|timestamp|decimal|double|real|bigint|integer|boolean|json|uuid|ipaddress|interval)$/,
    // A cast would fix the precision and drop the zone, which a literal takes from its text. The unit follows an interval.
    cast: (placeholder, type) =>
      type === "interval" ? `/*as BIGINT*/${placeholder} * INTERVAL '1'` : `/*as ${type.toUpperCase()}*/${placeholder}`,
  },
  emptyList: { in: "IN (SELECT NULL WHERE FALSE)", notIn: "NOT IN (SELECT NULL WHERE FALSE)" },
};

/** For each placeholder in order, the type that its author wrote before it, as in `DATE '${day}'`. */
export function placeholderTypes(text: string): (string | undefined)[] {
  return [...text.matchAll(PLACEHOLDER)].filter((match) => match[2]).map((match) => match[1]);
}

/** Presto takes no placeholder for a count of rows, so its digits are written there. Gives the values that are left. */
export function withCountsWritten(text: string, values: readonly SqlParameter[]): [string, SqlParameter[]] {
  const left: SqlParameter[] = [];
  let [index, lastTwo] = [0, ["", ""]];
  const written = text.replace(TOKEN, (token) => {
    if (COMMENT.test(token)) return token;
    const before = lastTwo.join(" ");
    lastTwo = [...lastTwo.slice(1), token];
    if (token !== "?") return token;
    const value = values[index++] ?? null;
    if (!BEFORE_COUNT.test(before)) {
      left.push(value);
      return token;
    }
    if ((typeof value === "number" || typeof value === "bigint") && /^\d+$/.test(String(value))) return ` ${value} `;
    throw new Error("A count of rows, as after LIMIT, must be a whole number that is not negative.");
  });
  return [written, left];
}
