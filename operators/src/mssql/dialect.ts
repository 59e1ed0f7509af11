import type { SqlDialect } from "../sql/driver.ts";

const DEFINES_MODULE = "(create|alter|create or alter) (proc|procedure|function|trigger|view)\\b";

export const dialect: SqlDialect = {
  name: "SQL Server",
  tokens: {
    separator: /go(?<=(?:^|\n)[ \t]*go)(?=[ \t]*(?:--|\r?\n|$))/i,
    lineComment: /--[^\r\n]*/,
    string: /[nN]?'[^']*(?:''[^']*)*'/,
    quotedName: /"[^"]*(?:""[^"]*)*"|\[[^\]]*(?:\]\][^\]]*)*\]/,
    parameter: /\?|@zonda\d+/i,
  },
  nestsComments: true,
  // A variable lasts for one batch, and a semicolon need not end a statement, so a batch is sent whole.
  runsToSeparator: /^/,
  controlsTransaction: new RegExp(
    `^(?!${DEFINES_MODULE}).*(?<![^ ]|[@#.] )(commit|rollback|begin (distributed )?tran(saction)?|set implicit_transactions)( |$)`,
  ),

  quoteName: (part) => `[${part.replaceAll("]", "]]")}]`,
  placeholder: (position) => `@zonda${position}`,
  likeHasBrackets: true,
  repeatsPlaceholders: true,
  // A call takes 2,100, and the statement and its declarations are two of them.
  maxParameters: 2_098,
  maxInsertRows: 1_000,
  takesParameters: new RegExp(`^(?!${DEFINES_MODULE})`),
  emptyList: { in: "IN (SELECT NULL WHERE 1 = 0)", notIn: "NOT IN (SELECT NULL WHERE 1 = 0)" },
};
