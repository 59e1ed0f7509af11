import type { Outline } from "@zonda/sdk";
import type { SqlDialect } from "../driver.ts";
import { isJinja } from "./jinja-holes.ts";
import { type Item, keysOf, placesInKeys, selectedBy } from "./keys.ts";
import { type LikePattern, likePattern } from "./like.ts";
import { holesAtNames } from "./name-places.ts";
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
  /** A name that Jinja holes spell, with the `texts` around them. */
  | { type: "name"; texts: string[]; quoting: "author" | "none" | "dialect" }
  /** A list there is `listFault`. With `mayBeName`, a Jinja hole that gives a plain name is one. */
  | { type: "value"; listFault?: string; mayBeName: boolean }
  /** All of `IN (…)`. */
  | { type: "in"; negated: boolean }
  /** `texts` stand around the holes. */
  | { type: "string"; texts: string[]; like?: LikePattern; opensList: boolean; cast(placeholder: string): string }
);

const NAME_ADVICE = "Write a name as ${ident(name)} or {{ name | ident }}.";
const NAME_EXPECTED = `a value stands where a table or column is named. ${NAME_ADVICE}`;
const COLUMN_EXPECTED = `${NAME_EXPECTED} To select the value itself, name it with AS.`;
const NOT_AN_ARRAY = "a list is not an array. Write IN (${list}) or NOT IN (${list}).";
const LONGEST_TYPE = 7;

type Near = (offset: number) => Token | undefined;

/** What the statement around a hole says of it. */
interface Place {
  near: Near;
  /** The script's holes, by number. */
  holes: Outline;
  /** It follows FROM, say, or touches a dot. */
  needsName: boolean;
  /** It is all of what is sorted or grouped by. */
  isKey: boolean;
  /** It is all of a selected column. */
  isColumn: boolean;
  mayBeName: boolean;
  takesValues: boolean;
}

/** Throws for a hole whose value could not be kept a value or a name where it stands. */
export function findSlots(tokens: readonly Token[], holes: Outline, takesValues: boolean, dialect: SqlDialect): Slot[] {
  const keys = keysOf(tokens);
  const places = placesInKeys(tokens, keys);
  const alone = (items: Item[]): Set<number> => new Set(items.flatMap(({ from, to }) => (to === from + 1 ? from : [])));
  const [loneKeys, loneColumns, atNames] = [alone(keys), alone(selectedBy(tokens)), holesAtNames(tokens)];
  const slots: Slot[] = [];
  /** The word before each open bracket. */
  const openers: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const near: Near = (offset) => tokens[index + offset];
    if (token.word === "(") openers.push(near(-1)?.word ?? "");
    else if (token.word === ")") openers.pop();
    else if (token.text.includes(HOLE) && token.start >= (slots.at(-1)?.end ?? 0)) {
      const place: Place = {
        near,
        holes,
        needsName: needsName(near, openers.at(-1) ?? ""),
        isKey: loneKeys.has(index),
        isColumn: loneColumns.has(index),
        mayBeName: atNames.has(token),
        takesValues,
      };
      const slot =
        token.kind === "hole"
          ? bareSlot(token, place)
          : token.kind === "quotedName"
            ? quotedNameSlot(token, place, dialect)
            : stringSlot(token, place, dialect);
      slots.push({ ...slot, place: places.get(token) });
    }
  }
  return slots;
}

function needsName(near: Near, opener: string): boolean {
  const [before = "", after] = [near(-1)?.word, near(1)?.word];
  if (before !== "from" || after === ".") return /^(into|join|table|update|\.)$/.test(before) || after === ".";
  return near(-2)?.word !== "distinct" && !/^(extract|substring|substr|trim|overlay)$/.test(opener);
}

function bareSlot(token: Token, place: Place): Slot {
  const { start, end, line, holesBefore: hole } = token;
  const { near, holes } = place;
  const word = (offset: number): string => near(offset)?.word ?? "";
  if (isGlued(near(-1), token) || isGlued(token, near(1))) return nameSlot(token, place);
  if (holes[hole]?.type === "ident") return { type: "ident", start, end, line, hole };

  const brackets = word(-1) === "(" && word(1) === ")" ? 1 : 0;
  if (word(-1 - brackets) === "in" && !place.needsName) {
    const negated = word(-2 - brackets) === "not";
    const first = near(-1 - brackets - Number(negated)) ?? token;
    return { type: "in", start: first.start, end: (near(brackets) ?? token).end, line, hole, negated };
  }

  // A value as a key or a column would be a constant in place of a name, which raises no error.
  if (isJinja(holes[hole])) {
    if (place.needsName || place.isKey || !place.takesValues) return nameSlot(token, place);
  } else if (place.needsName || place.isKey) throw mistakeAt(line, NAME_EXPECTED);
  else if (place.isColumn) throw mistakeAt(line, COLUMN_EXPECTED);

  const isArray = brackets && /^(any|all|some)$/.test(word(-2));
  const listFault = isArray ? NOT_AN_ARRAY : place.isColumn ? COLUMN_EXPECTED : undefined;
  return { type: "value", start, end, line, hole, listFault, mayBeName: place.mayBeName };
}

/** A hole, with all that touches it. */
function nameSlot(token: Token, { near, holes }: Place): Slot {
  let [from, to] = [0, 0];
  while (isGlued(near(from - 1), near(from))) from--;
  while (isGlued(near(to), near(to + 1))) to++;
  const pieces = Array.from({ length: to - from + 1 }, (_, index) => near(from + index) ?? token);
  if (!pieces.every(({ kind, holesBefore }) => kind === "word" || (kind === "hole" && isJinja(holes[holesBefore])))) {
    throw mistakeAt(
      token.line,
      "a hole touches a word, a quote or another hole. Put a space between them, or make the whole of it one hole. A name is built as ${ident(text`events_${day}`)} or {{ ('events_' ~ day) | ident }}.",
    );
  }
  const { start } = near(from) ?? token;
  const { end } = near(to) ?? token;
  const spelled = pieces.map(({ text }) => text).join("");
  // No keyword follows these, and quotes would spoil a #table, a @variable or a key in a JSON path.
  const isMarked = near(from - 1)?.end === start && /^[.#@:]$/.test(near(from - 1)?.word ?? "");
  const quoting = isMarked ? "none" : "dialect";
  return { type: "name", start, end, line: token.line, hole: token.holesBefore, texts: spelled.split(HOLE), quoting };
}

function quotedNameSlot({ text, start, end, line, holesBefore: hole }: Token, place: Place, dialect: SqlDialect): Slot {
  const texts = text.split(HOLE);
  const mayBeString = dialect.doubleQuotesStrings && text.startsWith('"');
  if (!mayBeString && place.holes.slice(hole, hole + texts.length - 1).every(isJinja)) {
    return { type: "name", start, end, line, hole, texts, quoting: "author" };
  }
  const quotes = `${text.charAt(0)}…${text.slice(-1)}`;
  throw mistakeAt(
    line,
    `a hole is inside ${quotes}. Leave those quotes out. ${NAME_ADVICE} Put text in single quotes.`,
  );
}

function stringSlot(token: Token, { near, holes, isKey }: Place, dialect: SqlDialect): Slot {
  const { text, end, line, holesBefore: hole } = token;
  if (token.kind !== "string") {
    const opening = /^\$[^$]*\$|^\/\*\w?[!+]|^[^']*'/.exec(text)?.[0] ?? text.charAt(0);
    throw mistakeAt(
      line,
      `a hole is inside ${opening}…, where no value can be bound. Pass the value in from outside: as an argument, or in a temporary table that an earlier statement fills.`,
    );
  }
  const prefix = text.slice(0, text.indexOf("'"));
  const typed = text.slice(prefix.length + 1, -1).split(HOLE);
  if (typed.slice(1).some((_, index) => holes[hole + index]?.type === "ident")) {
    throw mistakeAt(line, "an ident is inside a string. Leave out the quotes for a name, or ident for text.");
  }
  if (isKey) throw mistakeAt(line, NAME_EXPECTED);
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
    const opensList = near(-1)?.word === "(" && near(-2)?.word === "in";
    return { type: "string", start: first.start, end, line, hole, texts, like, opensList, cast };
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
