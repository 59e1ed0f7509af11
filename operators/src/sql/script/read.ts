import type { Outline } from "@zonda/sdk";
import type { SqlDialect } from "../driver.ts";
import { findSlots, type Slot } from "./slots.ts";
import { splitStatements, wordsOf } from "./split.ts";
import { HOLE, mistakeAt, sourceOf, type Token, tokenize } from "./tokens.ts";

/** A statement whose holes are placed, and not yet filled. */
export interface Form {
  line: number;
  words: string;
  /** Its first line, for an error. */
  opening: string;
  pieces: (string | Slot)[];
}

const BEGIN = /^(begin( (deferred|immediate))?( (transaction|work))?|start transaction)$/;
const COMMIT = /^(commit|end)( (transaction|work))?$/;
const CONTROLS_TRANSACTION =
  /^(begin($| (transaction|work|isolation|read|deferred|immediate|exclusive)\b)|(start|prepare) transaction|commit|end|abort|rollback(?!( \w+)? to )|set (\S+ ){0,4}autocommit)\b/;

/** Throws for whatever is wrong with a script, no matter what its holes hold. */
export function readScript(outline: Readonly<Outline>, dialect: SqlDialect, inTransaction: boolean): Form[] {
  const source = sourceOf(outline);
  const holes = outline.filter(({ type }) => type !== "text");
  const forms = splitStatements(tokenize(source, dialect), dialect).map((tokens) => {
    const words = wordsOf(tokens);
    const takesValues = dialect.takesParameters.test(words);
    const slots = findSlots(tokens, holes, takesValues, dialect);
    if (takesValues) refuseParameters(tokens);
    else refuseValues(words, slots);
    return formOf(source, tokens, words, slots);
  });
  return inTransaction ? withoutTransaction(forms, dialect) : forms;
}

/** Throws if none of the dialects could read a script. */
export function checkScript(outline: Outline, dialects: readonly SqlDialect[], inTransaction: boolean): void {
  const readers = new Map<string, string[]>();
  for (const dialect of dialects) {
    try {
      readScript(outline, dialect, inTransaction);
      return;
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      readers.set(error.message, [...(readers.get(error.message) ?? []), dialect.name]);
    }
  }
  const faults = [...readers].map(([fault, names]) => (readers.size > 1 ? `${fault} (${names.join(", ")})` : fault));
  throw new Error(faults.join("\n"));
}

/** One would be given the value of some hole, or NULL. */
function refuseParameters(tokens: readonly Token[]): void {
  const own = tokens.find(({ kind }) => kind === "parameter");
  if (own)
    throw mistakeAt(own.line, `nothing fills ${own.text}. Write a hole in its place: \${value} or '{{ value }}'.`);
}

function refuseValues(words: string, slots: readonly Slot[]): void {
  const slot = slots.find(({ type }) => type !== "ident" && type !== "name");
  if (!slot) return;
  const command = /^(?:create|alter|drop)(?: or replace)? \S+|^\S+/.exec(words)?.[0].toUpperCase();
  throw mistakeAt(
    slot.line,
    `${command} can't be given values. Write a name as \${ident(name)} or {{ name | ident }}, and a constant in the text itself. Put any other value in a table that the statement reads.`,
  );
}

function formOf(source: string, tokens: readonly Token[], words: string, slots: readonly Slot[]): Form {
  const { start = 0, line = 1 } = tokens[0] ?? {};
  const end = tokens.at(-1)?.end;
  // A hole that is left is in a comment.
  const between = (from: number, to?: number): string => source.slice(from, to).replaceAll(HOLE, " ");
  const pieces = slots.flatMap((slot, index) => [between(slots[index - 1]?.end ?? start, slot.start), slot]);
  const opening = /.*/.exec(source.slice(start, end))?.[0].replaceAll(HOLE, "…") ?? "";
  return { line, words, opening, pieces: [...pieces, between(slots.at(-1)?.end ?? start, end)] };
}

/** A BEGIN and COMMIT around the whole script say what happens anyway. Any other would let half of it be kept. */
function withoutTransaction(forms: Form[], { controlsTransaction = CONTROLS_TRANSACTION }: SqlDialect): Form[] {
  const isWrapped = BEGIN.test(forms[0]?.words ?? "") && COMMIT.test(forms.at(-1)?.words ?? "");
  const inner = isWrapped ? forms.slice(1, -1) : forms;
  const control = inner.find(({ words }) => controlsTransaction.test(words));
  if (!control) return inner;
  throw mistakeAt(
    control.line,
    "the statements already run in one transaction. Leave this one out, or give sql() the option { transaction: false }.",
  );
}
