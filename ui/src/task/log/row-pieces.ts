import { PLAIN, type Style } from "./ansi-reader.ts";
import type { Row } from "./log-rows.ts";
import type { Block } from "./log-text.ts";

export interface Piece {
  text: string;
  style: Style;
  /** Where the match that it is part of starts. */
  match?: number;
}

/** A row's text, cut wherever its style changes or a match begins or ends. */
export function piecesOf({ text, styles }: Block, row: Row, matches: readonly number[], matchLength: number): Piece[] {
  const pieces: Piece[] = [];
  for (let start = row.start; start < row.end; ) {
    const styled = countWhile(styles, ({ at }) => at <= start);
    const next = matches[countWhile(matches, (at) => at + matchLength <= start)] ?? Infinity;
    const isMatch = next <= start;
    const end = Math.min(row.end, styles[styled]?.at ?? Infinity, isMatch ? next + matchLength : next);
    const style = styles[styled - 1]?.style ?? PLAIN;
    pieces.push({ text: text.slice(start, end), style, match: isMatch ? next : undefined });
    start = end;
  }
  return pieces;
}

/** By bisection: `holds` must be true of the first items only. */
function countWhile<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && holds(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}
