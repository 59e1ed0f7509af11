import type { SqlDialect } from "../driver.ts";
import { type Item, keysOf, placesInKeys, selectedBy } from "./keys.ts";
import { type LikePattern, likePattern } from "./like.ts";
import { wordsOf } from "./split.ts";
import { structureFault } from "./structured.ts";
import { HOLE, mistakeAt, type Token } from "./tokens.ts";

/** A stretch of a statement that is written anew once its holes, from number `hole` on, are filled. */
export type Slot = {
  start: number;
  end: number;
  line: number;
  hole: number;
  /** The same in each copy of an expression that is sorted or grouped by. */
  place?: string;
} & (
  | { type: "ident" }
  | { type: "value"; takesList: boolean }
  /** All of `IN (…)`. */
  | { type: "in"; negated: boolean }
  /** `texts` stand around the holes. */
  | { type: "string"; texts: string[]; like?: LikePattern; cast(placeholder: string): string }
);

const NAME_ADVICE = "Write a name as ${ident(name)} or {{ name | ident }}.";
const NAME_EXPECTED = `a value stands where a table or column is named. ${NAME_ADVICE}`;
const LONGEST_TYPE = 7;

/** Throws for a hole whose value could not be kept a value where it stands. */
export function findSlots(tokens: readonly Token[], isIdent: (hole: number) => boolean, dialect: SqlDialect): Slot[] {
  const keys = keysOf(tokens);
  const places = placesInKeys(tokens, keys);
  const slots: Slot[] = [];
  /** The word before each open bracket. */
  const openers: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const near = (offset: number): Token | undefined => tokens[index + offset];
    if (token.word === "(") openers.push(near(-1)?.word ?? "");
    else if (token.word === ")") openers.pop();
    else if (token.text.includes(HOLE)) {
      const slot =
        token.kind === "hole"
          ? bareSlot(token, near, openers.at(-1) ?? "", isIdent(token.holesBefore))
          : quotedSlot(token, near, isIdent, dialect);
      slots.push({ ...slot, place: places.get(token) });
    }
  }

  // A value there would be a constant in place of a column, which raises no error.
  const loneValue = (items: Item[]): Token | undefined =>
    items
      .flatMap(({ from, to }) => (to === from + 1 ? (tokens[from] ?? []) : []))
      .find(({ text, holesBefore }) => text.includes(HOLE) && !isIdent(holesBefore));
  const key = loneValue(keys);
  if (key) throw mistakeAt(key.line, NAME_EXPECTED);
  const column = loneValue(selectedBy(tokens).filter(({ from }) => tokens[from]?.kind === "hole"));
  if (column) throw mistakeAt(column.line, `${NAME_EXPECTED} To select the value itself, name it with AS.`);
  return slots;
}

type Near = (offset: number) => Token | undefined;

function bareSlot(token: Token, near: Near, opener: string, isIdent: boolean): Slot {
  const { start, end, line, holesBefore: hole } = token;
  const word = (offset: number): string => near(offset)?.word ?? "";
  if (isGlued(near(-1), token) || isGlued(token, near(1))) {
    throw mistakeAt(
      line,
      "a hole touches a word, a quote or another hole. Put a space between them, or make the whole of it one hole. A name is built as ${ident(text`events_${day}`)} or {{ ('events_' ~ day) | ident }}.",
    );
  }
  if (isIdent) return { type: "ident", start, end, line, hole };

  const isTable =
    /^(into|join|table|update)$/.test(word(-1)) ||
    (word(-1) === "from" && word(-2) !== "distinct" && !/^(extract|substring|substr|trim|overlay)$/.test(opener));
  if (isTable || word(-1) === "." || word(1) === ".") throw mistakeAt(line, NAME_EXPECTED);

  const brackets = word(-1) === "(" && word(1) === ")" ? 1 : 0;
  if (word(-1 - brackets) !== "in") {
    return { type: "value", start, end, line, hole, takesList: !(brackets && /^(any|all|some)$/.test(word(-2))) };
  }
  const negated = word(-2 - brackets) === "not";
  const first = near(-1 - brackets - Number(negated)) ?? token;
  return { type: "in", start: first.start, end: (near(brackets) ?? token).end, line, hole, negated };
}

function quotedSlot(token: Token, near: Near, isIdent: (hole: number) => boolean, dialect: SqlDialect): Slot {
  const { text, end, line, holesBefore: hole } = token;
  if (token.kind === "quotedName") {
    const quotes = `${text.charAt(0)}…${text.slice(-1)}`;
    throw mistakeAt(
      line,
      `a hole is inside ${quotes}. Leave those quotes out. ${NAME_ADVICE} Put text in single quotes.`,
    );
  }
  if (token.kind !== "string") {
    const opening = /^\$[^$]*\$|^\/\*\w?[!+]|^[^']*'/.exec(text)?.[0] ?? text.charAt(0);
    throw mistakeAt(
      line,
      `a hole is inside ${opening}…, where no value can be bound. Pass the value in from outside: as an argument, or in a temporary table that an earlier statement fills.`,
    );
  }
  const prefix = text.slice(0, text.indexOf("'"));
  const typed = text.slice(prefix.length + 1, -1).split(HOLE);
  if (typed.slice(1).some((_, index) => isIdent(hole + index))) {
    throw mistakeAt(line, "an ident is inside a string. Leave out the quotes for a name, or ident for text.");
  }
  if (near(-1)?.kind === "string" || near(1)?.kind === "string") {
    throw mistakeAt(line, "a string with a hole is next to another string. Make them one string.");
  }
  const fault = structureFault(typed, near);
  if (fault) throw mistakeAt(line, fault);
  const { first, type } = typeBefore(near, dialect) ?? { first: token };
  if (isGlued(near(-1), first)) {
    throw mistakeAt(
      line,
      `a string with a hole has the prefix ${near(-1)?.text}. Leave it out, or put a space after it.`,
    );
  }
  try {
    const texts = typed.map((each) => dialect.unescape?.(each, prefix.toLowerCase()) ?? each.replaceAll("''", "'"));
    const cast = (placeholder: string): string =>
      (type && dialect.typedLiterals?.cast(placeholder, type, near(1)?.word ?? "")) || placeholder;
    // A dialect may refuse the cast, and that is best known now.
    cast("");
    const like = likePattern(texts, near(-1), near(1));
    return { type: "string", start: first.start, end, line, hole, texts, like, cast };
  } catch (error) {
    throw mistakeAt(line, error instanceof Error ? error.message : String(error));
  }
}

function typeBefore(near: Near, { typedLiterals }: SqlDialect): { first: Token; type?: string } | undefined {
  for (let length = LONGEST_TYPE; length > 0; length--) {
    const first = near(-length);
    if (!first) continue;
    const type = wordsOf(Array.from({ length }, (_, index) => near(index - length) ?? first));
    if (typedLiterals?.types.test(type)) return { first, type };
  }
  return undefined;
}

function isGlued(left?: Token, right?: Token): boolean {
  const isPunctuation = (token: Token): boolean => token.kind === "symbol" || token.kind === "semicolon";
  return !!left && !!right && left.end === right.start && !isPunctuation(left) && !isPunctuation(right);
}
