import { setTimeout } from "node:timers/promises";
import { isAsyncIterable, type Plugin } from "graphql-yoga";
import { apiError } from "../errors.ts";

type Updates = AsyncIterableIterator<unknown>;

/** The operations under way. One goes on reading after its connection is dropped, so closing has to wait for it. */
export class Operations {
  readonly #working = new Set<Promise<unknown>>();
  readonly #subscriptions = new Set<Updates>();
  #hasEnded = false;

  readonly plugin: Plugin = {
    onExecute: ({ executeFn, setExecuteFn }) => setExecuteFn((args) => this.#begin(() => executeFn(args))),
    onSubscribe: ({ subscribeFn, setSubscribeFn }) =>
      setSubscribeFn((args) =>
        this.#begin(async () => {
          const result: unknown = await subscribeFn(args);
          return isAsyncIterable(result) ? this.#watched(result) : result;
        }),
      ),
  };

  /** Call it once the connections are gone, or a subscriber would be told that its subscription is complete. */
  async end(graceMs: number): Promise<void> {
    this.#hasEnded = true;
    const finish = async (): Promise<void> => {
      while (this.#subscriptions.size + this.#working.size > 0) {
        for (const updates of this.#subscriptions) updates.return?.().catch(() => {});
        await Promise.allSettled(this.#working);
      }
    };
    await Promise.race([finish(), setTimeout(graceMs, null, { ref: false })]);
  }

  async #begin(operation: () => unknown): Promise<unknown> {
    if (this.#hasEnded) return { errors: [apiError("CONFLICT", "The server is stopping.")] };
    return this.during(Promise.resolve(operation()));
  }

  during<Result>(work: Promise<Result>): Promise<Result> {
    this.#working.add(work);
    return work.finally(() => this.#working.delete(work));
  }

  #watched(subscription: AsyncIterable<unknown>): Updates {
    const source = subscription[Symbol.asyncIterator]();
    const updates: Updates = {
      next: async () => {
        let isOver = true;
        try {
          const next = await this.during(source.next());
          isOver = next.done === true;
          return next;
        } finally {
          if (isOver) this.#subscriptions.delete(updates);
        }
      },
      return: async () => {
        this.#subscriptions.delete(updates);
        await this.during(Promise.resolve(source.return?.()));
        return { done: true, value: undefined };
      },
      [Symbol.asyncIterator]: () => updates,
    };
    this.#subscriptions.add(updates);
    return updates;
  }
}
