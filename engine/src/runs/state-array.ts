import { STATE_LETTERS, STATES_BY_LETTER, type TaskState } from "@zonda/core/runs";

const NONE = " ";

/** The states of a run's tasks, or of one task's elements, at a byte each. */
export class StateArray {
  #letters: Buffer;
  readonly #counts = new Map<TaskState, number>();

  constructor(length: number) {
    this.#letters = Buffer.alloc(length, NONE);
  }

  get bytes(): number {
    return this.#letters.length;
  }

  /** With no state, they are gone. */
  set(indexes: number[], state: TaskState | null): void {
    const needed = indexes.reduce((most, index) => Math.max(most, index + 1), 0);
    if (needed > this.bytes) this.#letters = Buffer.concat([this.#letters, Buffer.alloc(needed - this.bytes, NONE)]);
    const code = (state ? STATE_LETTERS[state] : NONE).charCodeAt(0);
    for (const index of indexes) {
      const before = STATES_BY_LETTER.get(String.fromCharCode(this.#letters[index] ?? 0));
      if (before) this.#counts.set(before, this.count(before) - 1);
      this.#letters[index] = code;
    }
    if (state) this.#counts.set(state, this.count(state) + indexes.length);
  }

  count(state: TaskState): number {
    return this.#counts.get(state) ?? 0;
  }

  toString(): string {
    return this.#letters.toString("latin1");
  }
}
