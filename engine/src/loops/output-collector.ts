import type { Engine } from "../engine.ts";
import { collectInBatches } from "../outputs/collect.ts";
import { visitStore, whyNothingIsDeleted } from "../outputs/sharing.ts";
import type { OutputStore } from "../outputs/store.ts";
import type { Loop } from "./loop.ts";

const EVERY_MS = 600_000;

/** Deletes from the output store what nothing refers to. A pass is one batch, so that it does not hold up a shutdown. */
export function outputCollector({ prisma, now, log }: Engine, store: OutputStore): Loop {
  let batches: AsyncGenerator<number> | undefined;
  let nextAt = 0;
  return {
    name: "output-collector",
    topics: [],
    async pass() {
      if (!batches) {
        if (now().getTime() < nextAt) return undefined;
        nextAt = now().getTime() + EVERY_MS;
        const sharedUntil = await visitStore(prisma, store, now());
        if (sharedUntil) {
          log.warn(whyNothingIsDeleted(sharedUntil));
          return undefined;
        }
        batches = collectInBatches(prisma, store);
      }
      // A round that has failed is done too.
      if (!(await batches.next()).done) return now();
      batches = undefined;
      return undefined;
    },
  };
}
