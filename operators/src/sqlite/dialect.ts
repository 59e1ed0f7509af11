import type { SqlDialect } from "../sql/driver.ts";
import {
  anyOf,
  CREATE_TABLE_AS,
  DOLLAR_QUOTED,
  nameQuoter,
  PLAIN_STRING,
  QUOTED_NAME,
} from "../sql/script/patterns.ts";
import { KEYWORDS } from "./keywords.ts";

export const sqliteDialect: SqlDialect = {
  name: "SQLite",
  tokens: {
    verbatim: DOLLAR_QUOTED,
    lineComment: /--[^\n]*/,
    string: PLAIN_STRING,
    quotedName: anyOf(QUOTED_NAME, /\[[^\]]*\]/),
    parameter: /\?\d*|(?<!:)[:@$][\w\u0080-\uffff]+/,
  },
  quoteName: nameQuoter('"', /^[a-z_]\w*$/i, KEYWORDS),
  quotePlainName: (part) => `"${part}"`,
  // Its DECIMAL would make an integer of 2.0.
  decimalType: "REAL",
  placeholder: () => "?",
  maxParameters: 32_766,
  takesParameters: anyOf(
    /^(?:select|insert|replace|update|delete|with|values|explain|attach|detach|vacuum)\b/,
    CREATE_TABLE_AS,
  ),
  hasBody: /^create (temp(orary)? )?trigger\b/,
  // Its dates are text already.
  typedLiterals: { types: /^(date|time|timestamp)$/, cast: (placeholder) => placeholder },
  emptyList: { in: "IN ()", notIn: "NOT IN ()" },
};
