import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import { type Cleaned, cleanInBatches } from "../retention/clean.ts";
import type { Loop } from "./loop.ts";

const EVERY_MS = 3_600_000;
const BETWEEN_BATCHES_MS = 50;

/** Cleans away what ended more than `keepMs` ago. A pass is one batch, so that it holds up neither runs nor a shutdown. */
export function retention(engine: Engine, keepMs: number): Loop {
  const { bus, log, now } = engine;
  let batches: AsyncGenerator<undefined, Cleaned> | undefined;
  let nextAt = 0;
  return {
    name: "retention",
    topics: [],
    async pass() {
      const time = now().getTime();
      if (!batches && time < nextAt) return undefined;
      if (!batches) nextAt = time + EVERY_MS;
      const current = batches ?? cleanInBatches(engine, { before: new Date(time - keepMs) });
      // A round that fails is over, and the next begins afresh.
      batches = undefined;
      const { done, value } = await current.next();
      if (!done) {
        batches = current;
        return new Date(now().getTime() + BETWEEN_BATCHES_MS);
      }
      if (Object.values(value).some((count) => count > 0)) {
        log.info(value, "Old data was cleaned away.");
        bus.announce(topics.runs, topics.backfills, topics.assets);
      }
      return undefined;
    },
  };
}
