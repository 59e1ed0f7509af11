import type { Engine } from "../engine.ts";
import { collectInBatches } from "../outputs/collect.ts";
import { visitStore, whyNothingIsDeleted } from "../outputs/sharing.ts";
import type { OutputStore } from "../outputs/store.ts";
import type { Loop } from "./loop.ts";
import { inRounds } from "./rounds.ts";

/** Deletes from the output store what nothing refers to. */
export function outputCollector({ prisma, now, log }: Engine, store: OutputStore): Loop {
  return inRounds("output-collector", now, {
    everyMs: 600_000,
    betweenBatchesMs: 0,
    async *begin() {
      const sharedUntil = await visitStore(prisma, store, now());
      if (sharedUntil) log.warn(whyNothingIsDeleted(sharedUntil));
      else yield* collectInBatches(prisma, store);
    },
  });
}
