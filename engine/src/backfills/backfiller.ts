import type { Backfill } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { nextStep, advanceBackfill } from "./advance.ts";

/** Makes each backfill's runs, a few at a time, and ends it when every date is done. Older backfills go first. */
export function backfiller({ prisma, keyring, runs, now, log }: Engine): Loop {
  const steps = runs.batchByDag<Backfill>(
    ({ dagId }) => dagId,
    async (transaction, batch) => {
      for (const backfill of batch) await advanceBackfill(transaction, keyring, backfill, now());
    },
  );
  let isAnyOpen = false;
  return {
    name: "backfiller",
    get topics() {
      return [topics.backfills, ...(isAnyOpen ? [topics.runs, topics.dags, topics.timers] : [])];
    },
    async pass() {
      const open = await prisma.backfill.findMany({ where: { endedAt: null }, orderBy: { id: "asc" } });
      isAnyOpen = open.length > 0;
      for (const backfill of open) {
        // Most passes have nothing to do, and find that out without a lock.
        if (!(await nextStep(prisma, backfill))) continue;
        await steps.offer(backfill).catch((error: unknown) => {
          log.warn({ err: error, backfill: backfill.id }, "A backfill could not go on, and will be tried again.");
        });
      }
    },
  };
}
