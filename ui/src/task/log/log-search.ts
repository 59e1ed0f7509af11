import type { Block } from "./log-text.ts";

export interface Match {
  /** The place of its block in the log. */
  block: number;
  start: number;
}

/** Finds one text, in any case. As a log grows, only its last blocks are searched again. */
export class LogSearch {
  readonly length: number;
  readonly #pattern: RegExp;
  readonly #counts = new WeakMap<Block, number>();

  constructor(text: string) {
    this.length = text.length;
    this.#pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "gi");
  }

  count(blocks: readonly Block[]): number {
    return blocks.reduce((sum, _, place) => sum + this.#countIn(blocks, place), 0);
  }

  /** Counted from 0. */
  nth(blocks: readonly Block[], nth: number): Match | undefined {
    for (let [block, left] = [0, nth]; block < blocks.length; block++) {
      const count = this.#countIn(blocks, block);
      const start = left < count ? this.startsIn(blocks, block)[left] : undefined;
      if (start !== undefined) return { block, start };
      left -= count;
    }
    return undefined;
  }

  startsIn(blocks: readonly Block[], place: number): number[] {
    if (this.length === 0) return [];
    const next = blocks[place + 1];
    const text = (blocks[place]?.text ?? "") + (next?.continues ? next.text.slice(0, this.length - 1) : "");
    const starts: number[] = [];
    while (this.#pattern.test(text)) starts.push(this.#pattern.lastIndex - this.length);
    return starts;
  }

  #countIn(blocks: readonly Block[], place: number): number {
    const block = blocks[place];
    if (!block) return 0;
    const count = this.#counts.get(block) ?? this.startsIn(blocks, place).length;
    // A match may yet reach from the last full block into the one that is still growing.
    if (place < blocks.length - 2) this.#counts.set(block, count);
    return count;
  }
}
