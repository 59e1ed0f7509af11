import type { SqlDialect } from "../sql/driver.ts";

const RESERVED = new Set(
  `access add all alter and any as asc audit between by char check cluster column column_value comment compress connect
  create current date decimal default delete desc distinct drop else exclusive exists false file float for from grant
  group having identified immediate in increment index initial insert integer intersect into is level like lock long
  maxextents minus mlslabel mode modify nested_table_id noaudit nocompress not nowait null number of offline on online
  option or order pctfree prior public raw rename resource revoke row rowid rownum rows select session set share size
  smallint start successful synonym sysdate systimestamp table then to trigger true uid union unique update user validate
  values varchar varchar2 view whenever where with`.split(/\s+/),
);

export function quoted(name: string): string {
  if (name.includes('"')) throw new Error(`Oracle allows no double quote in a name, and ${name} has one.`);
  return `"${name}"`;
}

export const dialect: SqlDialect = {
  name: "Oracle",
  tokens: {
    separator: /\/(?<=(?:^|\n)[ \t]*\/)(?=[ \t]*(?:\r?\n|$))/,
    verbatim: /n?q'(?:\[[^]*?\]|\{[^]*?\}|\([^]*?\)|<[^]*?>|(\S)[^]*?\1)'/i,
    lineComment: /--[^\n]*/,
    string: /[nN]?'[^']*(?:''[^']*)*'/,
    quotedName: /"[^"]*"/,
    // Not the colon of JSON_OBJECT('a':b).
    parameter: /(?<!'):\w+/,
  },
  runsToSeparator:
    /^(begin|declare|< <|with (function|procedure)|create (or replace )?((non)?editionable )?(function|procedure|package|trigger|type|library))( |$)/,
  controlsTransaction: /^rollback(?!( work)? to )|^(?!create )(.* (;|begin|then|else|loop) )?commit( |$)/,
  // A bare name is folded to capitals, as it was when its table was made.
  quoteName: (part) => (/^[a-z][\w$#]*$/i.test(part) && !RESERVED.has(part.toLowerCase()) ? part : quoted(part)),
  quotePlainName: (part) => quoted(part.toUpperCase()),
  placeholder: (position) => `:v${position}`,
  repeatsPlaceholders: true,
  maxParameters: 65_535,
  takesParameters: /^(\(|< <|(select|insert|update|delete|merge|with|call|begin|declare)\b)/,
  commitsAtOnce: /^(?!alter session)(create|alter|drop|truncate|rename|grant|revoke|comment|analyze|purge|flashback)\b/,
  typedLiterals: {
    types: /^(date|timestamp|interval)$/,
    cast(placeholder, type) {
      if (type === "interval") throw new Error("an INTERVAL takes no value. Write NUMTODSINTERVAL(${n}, 'DAY').");
      return type === "date" ? `TO_DATE(${placeholder})` : `TO_TIMESTAMP(${placeholder})`;
    },
  },
  emptyList: { in: "IN (SELECT NULL FROM dual WHERE 1 = 0)", notIn: "NOT IN (SELECT NULL FROM dual WHERE 1 = 0)" },
};
