/** One execution's share of the room, which it gives back when it is disposed of. */
export interface Share extends Disposable {
  /** Resolves when there is room for so many characters. */
  take(this: void, chars: number): Promise<void>;
}

interface Asker {
  chars: number;
  admit(): void;
}

/** Bounds the large results that a worker holds until they are stored. The others wait in their runners, in order. */
export class ResultRoom {
  readonly #chars: number;
  readonly #waiting = new Set<Asker>();
  readonly #admitted = new Set<Asker>();

  constructor(chars: number) {
    this.#chars = chars;
  }

  share(): Share {
    let asker: Asker | undefined;
    return {
      take: (chars) =>
        new Promise((admit) => {
          this.#waiting.add((asker = { chars, admit }));
          this.#admit();
        }),
      [Symbol.dispose]: () => {
        if (!asker) return;
        this.#waiting.delete(asker);
        this.#admitted.delete(asker);
        this.#admit();
      },
    };
  }

  #admit(): void {
    for (const asker of this.#waiting) {
      const wanted = [...this.#admitted].reduce((sum, { chars }) => sum + chars, asker.chars);
      if (wanted > this.#chars && this.#admitted.size > 0) return;
      this.#waiting.delete(asker);
      this.#admitted.add(asker);
      asker.admit();
    }
  }
}
