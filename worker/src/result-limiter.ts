/** The memory that one execution's result may take, which it gives back when it is disposed of. */
export interface Reservation extends Disposable {
  /** Resolves when there is room for so many characters. */
  take(this: void, chars: number): Promise<void>;
}

interface Waiter {
  chars: number;
  admit(): void;
}

/** Bounds the large results that a worker holds until they are stored. The others wait in their runners, in order. */
export class ResultLimiter {
  readonly #chars: number;
  readonly #waiting = new Set<Waiter>();
  readonly #admitted = new Set<Waiter>();

  constructor(chars: number) {
    this.#chars = chars;
  }

  reserve(): Reservation {
    let waiter: Waiter | undefined;
    return {
      take: (chars) =>
        new Promise((admit) => {
          this.#waiting.add((waiter = { chars, admit }));
          this.#admit();
        }),
      [Symbol.dispose]: () => {
        if (!waiter) return;
        this.#waiting.delete(waiter);
        this.#admitted.delete(waiter);
        this.#admit();
      },
    };
  }

  #admit(): void {
    for (const waiter of this.#waiting) {
      const wanted = [...this.#admitted].reduce((sum, { chars }) => sum + chars, waiter.chars);
      if (wanted > this.#chars && this.#admitted.size > 0) return;
      this.#waiting.delete(waiter);
      this.#admitted.add(waiter);
      waiter.admit();
    }
  }
}
