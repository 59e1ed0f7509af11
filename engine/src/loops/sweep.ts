import type { Engine } from "../engine.ts";
import type { Loop } from "./loop.ts";

/** Sends again what is queued in the database, in case BullMQ never got it or lost it. It ignores a job that it has. */
export function sweep({ prisma, queue, now, timing }: Engine): Loop {
  let minimumAgeMs = 0;
  return {
    name: "sweep",
    topics: [],
    async pass() {
      const unclaimed = await prisma.execution.findMany({
        where: { worker: null, queuedAt: { lte: new Date(now().getTime() - minimumAgeMs) } },
        select: { id: true, runKey: true, queue: true, call: true, priority: true },
        orderBy: { queuedAt: "asc" },
      });
      await queue.send(unclaimed);
      minimumAgeMs = timing.sweepMs;
    },
  };
}
