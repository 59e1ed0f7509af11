import { escapesOf, LONGEST_ESCAPE } from "./escapes.ts";

/** Masking anything shorter would blot out ordinary text, and show what the secret is by doing so. */
export const SHORTEST_SECRET = 4;
/** So many characters of a secret are masked even if the rest does not follow. */
const LONG_START = 24;
const PIECE = /.{1,128}/gsu;
/** The most text that a piece can take up. The last two are joined, so that none is short. */
export const LONGEST_PIECE = 2 * 128 * LONGEST_ESCAPE;
const SHORTEST_BASE64 = 8;

/** What to look for: the secret, each line of it and its base64. */
export function piecesOf(given: string): string[] {
  const secret = given.toWellFormed();
  if (secret.length < SHORTEST_SECRET) return [];
  const forms = new Set([secret.trim(), ...secret.split(/[\r\n]/).map((line) => line.trim()), ...base64Of(secret)]);
  return [...forms].filter(({ length }) => length >= SHORTEST_SECRET).flatMap(inPieces);
}

/** The first `SHORTEST_SECRET` characters of each text that spells the piece. */
export function startsOf(piece: string): Set<string> {
  const starts = new Set<string>();
  let short = new Set([""]);
  for (const character of piece) {
    const longer = [...short].flatMap((start) => escapesOf(character).map((escape) => start + escape));
    short = new Set(longer.filter(({ length }) => length < SHORTEST_SECRET));
    for (const start of longer) if (!short.has(start)) starts.add(start.slice(0, SHORTEST_SECRET));
    if (short.size === 0) break;
  }
  return starts;
}

export interface Reading {
  /** Where the piece ends in the text, or a long start of it does. */
  end?: number;
  /** Whether the text ends where more of the piece could follow. */
  isUnfinished: boolean;
}

/** Reads a piece from `start` on, with each of its characters in any of its escapes. */
export function readPiece(piece: string, text: string, start: number): Reading {
  let places = [start];
  let count = 0;
  let isUnfinished = false;
  for (const character of piece) {
    const next: number[] = [];
    for (const at of places) {
      const [first, left] = [text.charCodeAt(at), text.length - at];
      for (const escape of escapesOf(character)) {
        if (escape.length > left) isUnfinished ||= escape.startsWith(text.slice(at));
        else if (escape === "" || (escape.charCodeAt(0) === first && text.startsWith(escape, at))) {
          if (!next.includes(at + escape.length)) next.push(at + escape.length);
        }
      }
    }
    if (next.length === 0) return { end: count >= LONG_START ? Math.max(...places) : undefined, isUnfinished };
    places = next;
    count++;
  }
  return { end: Math.max(...places), isUnfinished };
}

/** By itself, and at each of the three offsets inside longer text, less the characters shared with what is around it. */
function base64Of(secret: string): string[] {
  const inside = [0, 1, 2].map((offset) => {
    const bytes = Buffer.from(" ".repeat(offset) + secret);
    return bytes.toString("base64").slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  return [Buffer.from(secret).toString("base64"), ...inside.filter(({ length }) => length >= SHORTEST_BASE64)];
}

/** Bounds both the work at any place in a text, and how much of a log is held back. */
function inPieces(form: string): string[] {
  const pieces = form.match(PIECE) ?? [];
  return [...pieces.slice(0, -2), pieces.slice(-2).join("")];
}
