import { HOLE, type Token } from "./tokens.ts";

/** The tokens from `from` up to `to`. */
export interface Item {
  from: number;
  to: number;
}

/** What is known inside one pair of brackets. */
interface Scope {
  /** Where the current key began, if the scope is in a list of them. */
  from?: number;
  /** Where the current key ended, if a word such as DESC has followed it. */
  to?: number;
}

const AFTER_KEYS =
  /^(;|limit|offset|fetch|having|order|union|intersect|except|select|window|rows|range|groups|for|on|returning|into)$/;
const AFTER_KEY = /^(asc|desc|nulls|collate|using|separator)$/;

/** Each expression that a statement sorts, groups or partitions by, or is DISTINCT ON. */
export function keysOf(tokens: readonly Token[]): Item[] {
  const keys: Item[] = [];
  const outer: Scope[] = [];
  let scope: Scope = {};
  const word = (index: number): string => tokens[index]?.word ?? "";
  const endKey = (index: number, next?: number): void => {
    if (scope.from !== undefined) keys.push({ from: scope.from, to: scope.to ?? index });
    scope = { from: next };
  };
  for (let index = 0; index < tokens.length; index++) {
    const [before, here] = [word(index - 1), word(index)];
    if (here === "(" || here === "[") {
      const isNested = scope.from === index || (scope.from !== undefined && /^(rollup|cube|sets)$/.test(before));
      const holdsKeys = isNested || (before === "on" && word(index - 2) === "distinct");
      outer.push(scope);
      scope = { from: holdsKeys ? index + 1 : undefined };
    } else if (here === ")" || here === "]") {
      endKey(index);
      scope = outer.pop() ?? scope;
    } else if (here === "by" && /^(order|group|partition)$/.test(before)) endKey(index - 1, index + 1);
    else if (scope.from === undefined) continue;
    else if (here === ",") endKey(index, index + 1);
    else if (AFTER_KEYS.test(here)) endKey(index);
    else if (AFTER_KEY.test(here) || (here === "with" && word(index + 1) === "rollup")) scope.to ??= index;
  }
  endKey(tokens.length);
  return keys;
}

/** The columns that a query gives from its tables. Those of an INSERT or a subquery need no names, and are left out. */
export function selectedBy(tokens: readonly Token[]): Item[] {
  const items: Item[] = [];
  let from: number | undefined;
  let depth = 0;
  if (!/^(select|with)$/.test(tokens[0]?.word ?? "")) return [];
  for (const [index, { word }] of tokens.entries()) {
    if (word === "(" || word === "[") depth++;
    else if (word === ")" || word === "]") depth--;
    else if (depth > 0) continue;
    else if (/^(;|into|update|delete|union|intersect|except)$/.test(word)) break;
    else if (word === "select" || (word === "distinct" && from === index)) from = index + 1;
    else if (from !== undefined && (word === "," || (word === "from" && tokens[index - 1]?.word !== "distinct"))) {
      items.push({ from, to: index });
      if (word === "from") return items;
      from = index + 1;
    }
  }
  return [];
}

/**
 * For each token with a hole, a name that it shares with its like in every copy of a key. A server knows the
 * `f($1, a)` that is selected for the one that is grouped by only if their numbers are the same. Other holes can't
 * share a number however equal their values, since it has one type, which the first of its places decides.
 */
export function placesInKeys(tokens: readonly Token[], keys: readonly Item[]): Map<Token, string> {
  const places = new Map<Token, string>();
  const spelled = (token?: Token): string | undefined => (token?.kind === "word" ? token.word : token?.text);
  const hasHole = ({ text }: Token): boolean => text.includes(HOLE);
  const holes = tokens.flatMap((token, index) => (hasHole(token) ? index : []));
  const patterns = keys.map(({ from, to }) => tokens.slice(from, to)).filter((key) => key.some(hasHole));
  const distinct = new Map(patterns.map((key) => [key.map(spelled).join(" "), key]));
  // A key inside a longer one comes last, so that it has its own name in there too.
  for (const [number, key] of [...distinct.values()].sort((a, b) => b.length - a.length).entries()) {
    const first = key.findIndex(hasHole);
    for (const hole of holes) {
      if (!key.every((token, offset) => spelled(token) === spelled(tokens[hole - first + offset]))) continue;
      for (const [offset, token] of tokens.slice(hole - first, hole - first + key.length).entries()) {
        if (hasHole(token)) places.set(token, `${number} ${offset}`);
      }
    }
  }
  return places;
}
