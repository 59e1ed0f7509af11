import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";

/** Gives up on workers whose lease has run out, and on what they had claimed. */
export function reaper({ prisma, runs, log, timing: { leaseMs } }: Engine): Loop {
  // If this process could not reach the database, perhaps no worker could: they get one whole lease to renew.
  let reachableSince = performance.now();
  let lastReached = reachableSince;

  return {
    name: "reaper",
    topics: [],
    async pass() {
      await prisma.$queryRaw`SELECT 1`;
      const reached = performance.now();
      if (reached - lastReached > leaseMs / 2) reachableSince = reached;
      lastReached = reached;

      if (reached - reachableSince >= leaseMs) {
        const dead = await prisma.$queryRaw<{ id: string }[]>`
          DELETE FROM "Worker" WHERE "leaseUntil" < now() RETURNING id`;
        for (const { id } of dead) log.warn({ worker: id }, "A worker's lease ran out.");
      }
      const lost = await prisma.$queryRaw<{ id: string; runKey: string }[]>`
        SELECT id, "runKey" FROM "Execution" AS execution
        WHERE worker IS NOT NULL AND NOT EXISTS (SELECT FROM "Worker" WHERE id = execution.worker)`;
      await Promise.all(lost.map(({ id, runKey }) => runs.submit(runKey, { type: "lost", executionId: id })));
    },
  };
}
