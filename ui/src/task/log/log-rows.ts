import type { Block } from "./log-text.ts";

/** One row on the screen: a line, or as much of one as fits. */
export interface Row {
  index: number;
  /** Counted from 1. Absent where a line goes on from the row above. */
  line?: number;
  /** The place of its block in the log. */
  block: number;
  start: number;
  end: number;
}

export interface Size {
  rows: number;
  lines: number;
}

/** Wraps a log at one width. Rows all have one height, so a scroll position says which to draw. */
export class LogRows {
  readonly #columns: number;
  readonly #sizes = new WeakMap<Block, Size>();

  constructor(columns: number) {
    this.#columns = columns;
  }

  size(blocks: readonly Block[]): Size {
    const sum = { rows: 0, lines: 0 };
    for (const block of blocks) {
      const { rows, lines } = this.#sizeOf(block);
      sum.rows += rows;
      sum.lines += lines;
    }
    return sum;
  }

  /** From the row `first` up to, and not including, `last`. */
  between(blocks: readonly Block[], first: number, last: number): Row[] {
    const found: Row[] = [];
    let [index, line] = [0, 0];
    for (const [place, block] of blocks.entries()) {
      if (index >= last) break;
      const { rows, lines } = this.#sizeOf(block);
      if (index + rows <= first) [index, line] = [index + rows, line + lines];
      else {
        this.#scan(block, (start, end, beginsLine) => {
          if (beginsLine) line++;
          if (index >= first && index < last) {
            found.push({ index, line: beginsLine ? line : undefined, block: place, start, end });
          }
          index++;
        });
      }
    }
    return found;
  }

  /** The index of the row that holds a character. */
  rowAt(blocks: readonly Block[], { block, start }: Pick<Row, "block" | "start">): number {
    let index = this.size(blocks.slice(0, block)).rows;
    const holder = blocks[block];
    if (holder) this.#scan(holder, (from, end) => (index += from < start && end <= start ? 1 : 0));
    return index;
  }

  #sizeOf(block: Block): Size {
    const known = this.#sizes.get(block);
    if (known) return known;
    const size = { rows: 0, lines: 0 };
    this.#scan(block, (_start, _end, beginsLine) => {
      size.rows++;
      if (beginsLine) size.lines++;
    });
    this.#sizes.set(block, size);
    return size;
  }

  #scan({ text, continues }: Block, visit: (start: number, end: number, beginsLine: boolean) => void): void {
    for (let lineStart = continues && text.startsWith("\n") ? 1 : 0; lineStart < text.length; ) {
      const feed = text.indexOf("\n", lineStart);
      const lineEnd = feed < 0 ? text.length : feed;
      let start = lineStart;
      do {
        let end = Math.min(start + this.#columns, lineEnd);
        // A surrogate pair stays in one row.
        if (end < lineEnd && (text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
        visit(start, end, start === lineStart && (start > 0 || !continues));
        start = end;
      } while (start < lineEnd);
      lineStart = lineEnd + 1;
    }
  }
}
