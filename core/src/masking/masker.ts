import { LIMITS } from "../limits.ts";
import { LONGEST_PIECE, piecesOf, readPiece, SHORTEST_SECRET, startsOf } from "./spellings.ts";

export const MASK = "***";
/** What Zonda, util.inspect, JSON.parse and PostgreSQL put where they have cut a text short. */
const CUT_MARK = /…|['"`]?\.\.\./g;
/** The few characters around a fault that JSON.parse quotes, from anywhere in its text. */
const JSON_EXCERPT = /(?<=, (?:\.\.\.)?")[^]{1,64}?(?="(?:\.\.\.)? is not valid JSON)/g;
/** Three dots alone also end much that is not cut. */
const SHORTEST_BEFORE_DOTS = 8;

export interface SecretMatch {
  start: number;
  end: number;
  secret: string;
}

/** Knows some secrets, and finds them in text however they are spelled, in one pass. */
export class Masker {
  readonly #secrets = new Set<string>();
  /** From each piece to its secret, under a hash of each way in which it can begin. */
  readonly #pieces = new Map<number, Map<string, string>>();
  /** Beginnings that are too short for that hash. */
  readonly #shortStarts = new Map<string, string>();
  readonly #plain = new Set<string>();
  readonly #lasting: Masker | undefined;
  #size = 0;

  /** It also finds what `lasting` knows. That masker outlives this one, and learns only what `addLasting` is given. */
  constructor(secrets: Iterable<string> = [], lasting?: Masker) {
    this.#lasting = lasting;
    this.add(secrets);
  }

  /** How many spellings it looks for. */
  get size(): number {
    return this.#size + (this.#lasting?.size ?? 0);
  }

  get secrets(): Iterable<string> {
    return [...this.#secrets, ...(this.#lasting?.secrets ?? [])];
  }

  addLasting(secrets: Iterable<string>): void {
    (this.#lasting ?? this).add(secrets);
  }

  /** For what only a name suggests is secret. */
  addGuessed(secrets: readonly string[]): void {
    this.add(secrets.filter((secret) => !this.isPlain(secret)));
  }

  /** No guess will take these for secrets. One that is known to be a secret stays one. */
  addPlain(texts: Iterable<string>): void {
    for (const text of texts) this.#plain.add(text);
  }

  isPlain(text: string): boolean {
    return this.#plain.has(text);
  }

  add(secrets: Iterable<string>): void {
    for (const secret of secrets) {
      if (this.#secrets.has(secret)) continue;
      this.#secrets.add(secret);
      for (const piece of piecesOf(secret)) {
        for (const start of startsOf(piece)) {
          const hash = hashAt(start, 0);
          this.#pieces.set(hash, (this.#pieces.get(hash) ?? new Map<string, string>()).set(piece, secret));
          for (let length = 1; length < SHORTEST_SECRET; length++)
            this.#shortStarts.set(start.slice(0, length), secret);
          this.#size++;
        }
      }
    }
  }

  /** Whether this is the whole of a secret that it looks for. */
  knows(text: string): boolean {
    return (text.length >= SHORTEST_SECRET && this.#secrets.has(text)) || (this.#lasting?.knows(text) ?? false);
  }

  mask(text: string): string {
    return cover(text, this.find(text)).text;
  }

  /** In the order of their starts. They may overlap. */
  find(text: string): SecretMatch[] {
    const found = this.#lasting?.find(text) ?? [];
    if (this.#size === 0) return found;
    for (let start = 0; start + SHORTEST_SECRET <= text.length; start++) {
      const candidates = this.#pieces.get(hashAt(text, start));
      if (!candidates) continue;
      for (const [piece, secret] of candidates) {
        const { end } = readPiece(piece, text, start);
        if (end !== undefined) found.push({ start, end, secret });
      }
    }
    return [...found, ...this.#cutShort(text), ...this.#excerpts(text)].sort((a, b) => a.start - b.start);
  }

  /** The longest ending of the text that more text could make into a secret. */
  findUnfinished(text: string): SecretMatch | undefined {
    const lasting = this.#lasting?.findUnfinished(text);
    if (this.#size === 0) return lasting;
    for (let start = Math.max(0, text.length - LONGEST_PIECE); start < (lasting?.start ?? text.length); start++) {
      const secret = this.#begunAt(text, start);
      if (secret !== undefined) return { start, end: text.length, secret };
    }
    return lasting;
  }

  #begunAt(text: string, start: number): string | undefined {
    if (text.length - start < SHORTEST_SECRET) return this.#shortStarts.get(text.slice(start));
    for (const [piece, secret] of this.#pieces.get(hashAt(text, start)) ?? []) {
      if (readPiece(piece, text, start).isUnfinished) return secret;
    }
    return undefined;
  }

  *#excerpts(text: string): Generator<SecretMatch> {
    if (!text.includes(" is not valid JSON")) return;
    for (const { 0: excerpt, index: start } of text.matchAll(JSON_EXCERPT)) {
      for (const secret of this.#secrets)
        if (secret.includes(excerpt)) yield { start, end: start + excerpt.length, secret };
    }
  }

  /** A runner knows no secrets, so it may cut a text in the middle of one. What is left of that one is found here. */
  *#cutShort(text: string): Generator<SecretMatch> {
    let from = 0;
    for (const { 0: mark, index: end } of text.matchAll(CUT_MARK)) {
      const rest = this.findUnfinished(text.slice(from, end));
      // Nothing is cut to less than a label's length, so after a shorter text the dots may be only dots.
      const shortest = mark === "..." ? SHORTEST_BEFORE_DOTS : end - from >= LIMITS.idLength ? 1 : SHORTEST_SECRET;
      if (rest && rest.end - rest.start >= shortest) yield { start: from + rest.start, end, secret: rest.secret };
      from = end;
    }
  }
}

/**
 * Puts one mask over each run of matches that touch. The text before `covered` is under a mask that is already
 * written, and the same is given back for the text that follows this one.
 */
export function cover(text: string, matches: readonly SecretMatch[], covered = -1): { text: string; covered: number } {
  let [shown, upTo] = ["", covered];
  for (const { start, end } of matches) {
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
