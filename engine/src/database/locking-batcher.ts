import { Batcher, type BatcherOptions } from "./batcher.ts";
import { groupBy } from "./groups.ts";
import { FIRST_TRY, isLockTimeout, type LockWaits, SHORTEST_WAIT_MS, type Try } from "./lock-waits.ts";

interface Options<Item> extends BatcherOptions {
  /** Names what the item locks, such as its run. Items with one key keep their order. */
  keyOf(this: void, item: Item): string;
  waits: LockWaits;
  /** Hears when a key comes to count as held, and when it no longer does. */
  onHeld?(this: void, key: string, isHeld: boolean): void;
}

interface Entry<Item> {
  item: Item;
  onHeld: (() => void) | undefined;
  /** Set once the shared batches have nothing more to do for it. */
  outcome?: Promise<void>;
}

/** The items of a key that has been set aside. */
interface Aside<Item> {
  batcher: Batcher<Entry<Item>>;
  entries: Set<Entry<Item>>;
}

/** A key that has waited this long is taken to be held, and not merely busy. */
const HELD_AFTER_MS = 500;
const DONE = Promise.resolve();

/** A batcher for work that takes locks. The items that need a lock which is not to be had wait aside, and the rest go on. */
export class LockingBatcher<Item> {
  readonly #handle: (items: Item[], how: Try) => Promise<void>;
  readonly #options: Options<Item>;
  readonly #shared: Batcher<Entry<Item>>;
  readonly #aside = new Map<string, Aside<Item>>();
  readonly #held = new Set<string>();

  constructor(handle: (items: Item[], how: Try) => Promise<void>, options: Options<Item>) {
    this.#handle = handle;
    this.#options = options;
    this.#shared = new Batcher((entries) => this.#handleShared(entries), options);
  }

  /** The keys whose items have long been waiting for another session. */
  get held(): ReadonlySet<string> {
    return this.#held;
  }

  /** `onHeld` is called while its key is held, and never during a try at this item. */
  async add(item: Item, onHeld?: () => void): Promise<void> {
    const entry: Entry<Item> = { item, onHeld };
    await this.#shared.add(entry).catch((error: unknown) => {
      if (!entry.outcome) throw error;
    });
    await entry.outcome;
  }

  /**
   * For a loop, which must go on to other work. It says whether the item was handled, and does not wait for a key that
   * is held. Such an item may still be handled later.
   */
  offer(item: Item, onHeld?: () => void): Promise<boolean> {
    if (this.#held.has(this.#options.keyOf(item))) return Promise.resolve(false);
    return new Promise((resolve, reject) => {
      const stopWaiting = (): void => {
        onHeld?.();
        resolve(false);
      };
      this.add(item, stopWaiting).then(() => resolve(true), reject);
    });
  }

  /** It does not wait for what has been set aside. */
  idle(): Promise<void> {
    return this.#shared.idle();
  }

  async #handleShared(entries: Entry<Item>[]): Promise<void> {
    const byKey = groupBy(
      entries.filter(({ outcome }) => !outcome),
      ({ item }) => this.#options.keyOf(item),
    );
    for (const [key, ofKey] of byKey) if (this.#aside.has(key) && byKey.delete(key)) this.#setAside(key, ofKey);
    if (byKey.size > 0) await this.#tryTogether([...byKey], FIRST_TRY);
  }

  /** After a time-out, it halves the keys until those that are locked stand alone. */
  async #tryTogether(groups: [key: string, entries: Entry<Item>[]][], how: Try): Promise<void> {
    const entries = groups.flatMap(([, ofKey]) => ofKey);
    try {
      await this.#handle(itemsOf(entries), how);
      for (const entry of entries) entry.outcome = DONE;
    } catch (error) {
      if (!isLockTimeout(error)) throw error;
      const [only, other] = groups;
      if (only && !other) return this.#setAside(...only);
      const half = Math.ceil(groups.length / 2);
      const briefly = { ...how, waitMs: SHORTEST_WAIT_MS };
      await this.#tryTogether(groups.slice(0, half), briefly);
      await this.#tryTogether(groups.slice(half), briefly);
    }
  }

  #setAside(key: string, entries: Entry<Item>[]): void {
    const aside = this.#aside.get(key) ?? this.#openAside(key);
    this.#aside.set(key, aside);
    for (const entry of entries) {
      aside.entries.add(entry);
      if (this.#held.has(key)) entry.onHeld?.();
      entry.outcome = aside.batcher.add(entry).finally(() => {
        aside.entries.delete(entry);
        if (aside.entries.size === 0) this.#aside.delete(key);
      });
      // `add` looks at it only when the shared batch has ended.
      entry.outcome.catch(() => {});
    }
  }

  #openAside(key: string): Aside<Item> {
    const { waits, database, onHeld } = this.#options;
    const entries = new Set<Entry<Item>>();
    let hasJustTimedOut = true;
    const handle = async (batch: Entry<Item>[]): Promise<void> => {
      const began = performance.now();
      const onTimeout = (): void => {
        if (this.#held.has(key) || performance.now() - began < HELD_AFTER_MS) return;
        this.#held.add(key);
        onHeld?.(key, true);
        for (const entry of entries) entry.onHeld?.();
      };
      try {
        await waits[hasJustTimedOut ? "retry" : "run"]((how) => this.#handle(itemsOf(batch), how), onTimeout);
      } finally {
        hasJustTimedOut = false;
        if (this.#held.delete(key)) onHeld?.(key, false);
      }
    };
    return { batcher: new Batcher(handle, { database }), entries };
  }
}

function itemsOf<Item>(entries: Entry<Item>[]): Item[] {
  return entries.map(({ item }) => item);
}
