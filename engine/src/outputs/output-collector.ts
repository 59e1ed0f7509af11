import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { periodicJob } from "../loops/periodic-job.ts";
import { collectInBatches } from "./collect.ts";
import { visitStore, whyNothingIsDeleted } from "./sharing.ts";
import type { OutputStore } from "./store.ts";

/** Deletes from the output store what nothing refers to. */
export function outputCollector({ prisma, now, log }: Engine, store: OutputStore): Loop {
  return periodicJob("output-collector", now, {
    everyMs: 600_000,
    betweenBatchesMs: 0,
    async *begin() {
      const sharedUntil = await visitStore(prisma, store, now());
      if (sharedUntil) log.warn(whyNothingIsDeleted(sharedUntil));
      else yield* collectInBatches(prisma, store);
    },
  });
}
