import { setTimeout } from "node:timers/promises";
import type { Context } from "../context.ts";

/** However busy a run is, each of its subscribers reads the database no more often than this. */
const MS_BETWEEN_LOOKS = 25;
/** A costly look is followed by a rest as long, up to this, so that a subscriber can't keep the database busy. */
const LONGEST_REST_MS = 1_000;

/** Gives what is new since it was last called, page by page, and then says whether that was the end. */
export type Look<Update> = () => AsyncGenerator<Update, "ended" | "open">;

/**
 * A subscription. It reads only when its client has taken the last update, so what happens meanwhile is merged by the
 * database, and nothing piles up here.
 */
export function follow<Update>(context: Context, topics: string[], look: Look<Update>): AsyncIterableIterator<Update> {
  const stop = new AbortController();
  async function* updates(): AsyncGenerator<Update> {
    try {
      for await (const _ of context.engine.bus.looks(topics, stop.signal)) {
        const began = performance.now();
        if ((yield* look()) === "ended") return;
        const took = performance.now() - began;
        await setTimeout(Math.max(MS_BETWEEN_LOOKS - took, Math.min(took, LONGEST_REST_MS)), null, stop);
      }
    } catch (error) {
      if (!stop.signal.aborted) throw error;
    }
  }
  const source = updates();
  return {
    next() {
      context.reader.beginAnswer();
      return source.next();
    },
    // A generator that is waiting does not hear `return` until it wakes.
    return() {
      stop.abort();
      return source.return(undefined);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
