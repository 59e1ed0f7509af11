import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

interface Entry<Item> {
  item: Item;
  resolve(): void;
  reject(error: unknown): void;
}

/** After a batch this large the process is busy, and gains more by a larger next one than it loses by a pause. */
const CROWD = 8;
const GATHER_MS = 3;

/**
 * Handles items in batches, one batch at a time: whatever arrives during one forms the next.
 * A batch that fails is halved until the item at fault fails alone, so `handle` must be safe to repeat.
 * If `probe` fails too, no item is at fault, and the batch fails whole.
 */
export class Batcher<Item> {
  readonly #handle: (items: Item[]) => Promise<void>;
  readonly #probe: (() => Promise<unknown>) | undefined;
  #waiting: Entry<Item>[] = [];
  #working: Promise<void> | undefined;

  constructor(handle: (items: Item[]) => Promise<void>, probe?: () => Promise<unknown>) {
    this.#handle = handle;
    this.#probe = probe;
  }

  add(item: Item): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      this.#working ??= this.#work();
    });
  }

  async idle(): Promise<void> {
    await this.#working;
  }

  async #work(): Promise<void> {
    let batch: Entry<Item>[] = [];
    do {
      // Whatever else has already arrived joins this batch.
      await (batch.length >= CROWD ? sleep(GATHER_MS) : nextTurn());
      batch = this.#waiting.splice(0);
      await this.#settle(batch);
    } while (this.#waiting.length > 0);
    this.#working = undefined;
  }

  async #settle(batch: Entry<Item>[]): Promise<void> {
    try {
      await this.#handle(batch.map(({ item }) => item));
      for (const entry of batch) entry.resolve();
    } catch (error) {
      if (batch.length === 1 || (await this.#isOutage())) {
        for (const entry of batch) entry.reject(error);
        return;
      }
      const half = Math.ceil(batch.length / 2);
      await this.#settle(batch.slice(0, half));
      await this.#settle(batch.slice(half));
    }
  }

  async #isOutage(): Promise<boolean> {
    try {
      await this.#probe?.();
      return false;
    } catch {
      return true;
    }
  }
}
