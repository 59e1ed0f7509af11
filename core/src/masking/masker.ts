import { LIMITS } from "../limits.ts";
import { LONGEST_PIECE, SHORTEST_SECRET, spellingsOf } from "./spellings.ts";

export const MASK = "***";
/** What Zonda, util.inspect and JSON.parse put where they have cut a text short. */
const CUT_MARK = /…|['"`]\.\.\./g;

export interface Sighting {
  start: number;
  end: number;
  secret: string;
}

/** Knows some secrets, and finds them in text however they are spelled, in one pass. */
export class Masker {
  readonly #secrets = new Set<string>();
  /** From each spelling to its secret, grouped by a hash of their first characters. */
  readonly #spellings = new Map<number, Map<string, string>>();
  /** Beginnings that are too short for that hash. */
  readonly #shortStarts = new Map<string, string>();
  #size = 0;

  constructor(secrets: Iterable<string> = []) {
    this.add(secrets);
  }

  /** How many spellings it looks for. */
  get size(): number {
    return this.#size;
  }

  get secrets(): Iterable<string> {
    return this.#secrets;
  }

  add(secrets: Iterable<string>): void {
    for (const secret of secrets) {
      if (this.#secrets.has(secret)) continue;
      this.#secrets.add(secret);
      for (const spelling of spellingsOf(secret)) {
        const hash = hashAt(spelling, 0);
        this.#spellings.set(hash, (this.#spellings.get(hash) ?? new Map<string, string>()).set(spelling, secret));
        for (let length = 1; length < SHORTEST_SECRET; length++)
          this.#shortStarts.set(spelling.slice(0, length), secret);
        this.#size++;
      }
    }
  }

  /** Whether this is the whole of a secret that it looks for. */
  knows(text: string): boolean {
    return text.length >= SHORTEST_SECRET && this.#secrets.has(text);
  }

  mask(text: string): string {
    return cover(text, this.find(text)).text;
  }

  /** In the order of their starts. They may overlap. */
  find(text: string): Sighting[] {
    if (this.#size === 0) return [];
    const found: Sighting[] = [];
    for (let start = 0; start + SHORTEST_SECRET <= text.length; start++) {
      const candidates = this.#spellings.get(hashAt(text, start));
      if (!candidates) continue;
      for (const [spelling, secret] of candidates) {
        if (text.startsWith(spelling, start)) found.push({ start, end: start + spelling.length, secret });
      }
    }
    return [...found, ...this.#cutShort(text)].sort((a, b) => a.start - b.start);
  }

  /** The longest ending of the text that more text could make into a secret. */
  findUnfinished(text: string): Sighting | undefined {
    if (this.#size === 0) return undefined;
    for (let start = Math.max(0, text.length - LONGEST_PIECE); start < text.length; start++) {
      const secret = this.#begunBy(text.slice(start));
      if (secret !== undefined) return { start, end: text.length, secret };
    }
    return undefined;
  }

  #begunBy(start: string): string | undefined {
    if (start.length < SHORTEST_SECRET) return this.#shortStarts.get(start);
    for (const [spelling, secret] of this.#spellings.get(hashAt(start, 0)) ?? []) {
      if (spelling.length > start.length && spelling.startsWith(start)) return secret;
    }
    return undefined;
  }

  /** A runner knows no secrets, so it may cut a text in the middle of one. What is left of that one is found here. */
  *#cutShort(text: string): Generator<Sighting> {
    let from = 0;
    for (const { index: end } of text.matchAll(CUT_MARK)) {
      const rest = this.findUnfinished(text.slice(from, end));
      // Nothing is cut to less than a label's length, so after a shorter text the dots may be only dots.
      const shortest = end - from >= LIMITS.idLength ? 1 : SHORTEST_SECRET;
      if (rest && rest.end - rest.start >= shortest) yield { start: from + rest.start, end, secret: rest.secret };
      from = end;
    }
  }
}

/**
 * Puts one mask over each run of sightings that touch. The text before `covered` is under a mask that is already
 * written, and the same is given back for the text that follows this one.
 */
export function cover(text: string, sightings: readonly Sighting[], covered = -1): { text: string; covered: number } {
  let [shown, upTo] = ["", covered];
  for (const { start, end } of sightings) {
    if (start > upTo) shown += text.slice(Math.max(upTo, 0), start) + MASK;
    upTo = Math.max(upTo, end);
  }
  return { text: shown + text.slice(Math.max(upTo, 0)), covered: upTo - text.length };
}

function hashAt(text: string, at: number): number {
  let hash = 0;
  for (let index = at; index < at + SHORTEST_SECRET; index++)
    hash = (hash * 127 + text.charCodeAt(index)) & 0x3fff_ffff;
  return hash;
}
