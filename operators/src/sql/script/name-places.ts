import type { Token } from "./tokens.ts";

const BEFORE_NAME =
  /^(as|call|collate|column|constraint|database|exec|execute|exists|function|index|merge|only|over|procedure|recursive|references|schema|sequence|trigger|truncate|use|using|view|window|with)$/;
const CLAUSE =
  /^(;|delete|except|fetch|for|from|group|having|insert|intersect|into|limit|offset|order|returning|select|set|union|update|values|when|where|window)$/;
/** In a pair of brackets that lists columns. No word is spelled so. */
const COLUMNS = "(columns)";

/**
 * The holes that stand where a name is expected, going by the words around them: after AS, in a list of tables or
 * columns, or as what SET assigns to.
 */
export function holesAtNames(tokens: readonly Token[]): Set<Token> {
  const holes = new Set<Token>();
  const outer: string[] = [];
  let clause = "";
  for (const [index, token] of tokens.entries()) {
    const [before, after] = [tokens[index - 1]?.word ?? "", tokens[index + 1]];
    if (token.word === "(") {
      outer.push(clause);
      clause = clause === "into" || /^(conflict|insert|using)$/.test(before) ? COLUMNS : "";
    } else if (token.word === ")") {
      clause = outer.pop() ?? "";
      if (clause === "into") clause = "";
    } else if (CLAUSE.test(token.word)) {
      if (before !== "distinct") clause = token.word;
    } else if (token.kind === "hole") {
      const isListed = (clause === "from" && before === ",") || (clause === COLUMNS && /^[(,]$/.test(before));
      const isAssigned = /^(set|update)$/.test(clause) && /^(set|,)$/.test(before) && after?.word === "=";
      const isCalled = after?.word === "(" && after.start === token.end;
      if (isListed || isAssigned || isCalled || BEFORE_NAME.test(before)) holes.add(token);
    }
  }
  return holes;
}
