import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { periodicJob } from "../loops/periodic-job.ts";
import { cleanInBatches } from "./clean.ts";

/** Cleans away what ended more than `keepMs` ago. */
export function retention(engine: Engine, keepMs: number): Loop {
  const { bus, log, now } = engine;
  return periodicJob("retention", now, {
    everyMs: 3_600_000,
    betweenBatchesMs: 50,
    async *begin() {
      const cleaned = yield* cleanInBatches(engine, { before: new Date(now().getTime() - keepMs) });
      if (Object.values(cleaned).every((count) => count === 0)) return;
      log.info(cleaned, "Old data was cleaned away.");
      bus.announce(topics.runs, topics.backfills, topics.assets);
    },
  });
}
