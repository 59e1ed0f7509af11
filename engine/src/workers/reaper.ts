import { type CurrentLimits, isExclusive } from "@zonda/core/admission";
import type { Execution } from "@zonda/core/planner";
import { topics } from "../bus/topics.ts";
import { HISTORY } from "../database/history.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";

interface LostExecution extends CurrentLimits, Pick<Execution, "id" | "call" | "taskId" | "slots" | "stopping"> {
  runKey: string;
  worker: string;
  versionId: string;
  /** Its worker was given up, but may not know that yet. */
  mayBeRunning: boolean;
}

/** Gives up on workers whose lease has run out, and on what they had claimed. */
export function reaper(engine: Engine): Loop {
  const { prisma, timing } = engine;
  // If this process could not reach the database, or its machine slept, perhaps that goes for the workers too: they get
  // one whole lease to renew. It is timed by the leases' own clock, since this machine's may stand still as it sleeps.
  let reachableSince = 0;
  let lastReached = 0;
  // So they do after a restore, which brings their leases back as they were long ago.
  let lastHistory = "";

  return {
    name: "reaper",
    topics: [topics.workers],
    async pass() {
      const [{ now, history }] = await prisma.$queryRaw<[{ now: Date; history: string }]>`
        SELECT now(), ${HISTORY} AS history`;
      const reached = now.getTime();
      if (history !== lastHistory || Math.abs(reached - lastReached) > timing.leaseMs / 2) reachableSince = reached;
      [lastReached, lastHistory] = [reached, history];
      if (reached - reachableSince >= timing.leaseMs) await giveUpWorkers(engine, now, history);
      await settleLostExecutions(engine);
    },
  };
}

/** A worker's row stays for as long as its tasks may still be running. */
async function giveUpWorkers({ prisma, log }: Engine, now: Date, history: string): Promise<void> {
  const lapsed = await prisma.$queryRaw<{ id: string }[]>`
    UPDATE "Worker" SET "givenUp" = true WHERE id IN (
      SELECT id FROM "Worker" WHERE "leaseUntil" < ${now} AND NOT "givenUp" AND ${HISTORY} = ${history}
      FOR UPDATE SKIP LOCKED) RETURNING id`;
  for (const { id } of lapsed) log.warn({ worker: id }, "A worker's lease ran out.");
  await prisma.$executeRaw`
    DELETE FROM "Worker" WHERE id IN (
      SELECT id FROM "Worker" WHERE "givenUp" AND coalesce("tasksEndBy" < ${now}, true) FOR UPDATE SKIP LOCKED)`;
}

async function settleLostExecutions({ prisma, runs, versions }: Engine): Promise<void> {
  const lost = await prisma.$queryRaw<LostExecution[]>`
    SELECT execution.id, "runKey", worker, call, "taskId", execution.slots, stopping, run."versionId", dag."maxActiveRuns",
      CASE WHEN run."perKey" IS NOT NULL THEN dag."maxActiveRunsPerKey" END AS "maxActiveRunsPerKey",
      (SELECT slots FROM "Pool" WHERE name = execution.pool) AS "poolSlots", holder.id IS NOT NULL AS "mayBeRunning"
    FROM "Execution" AS execution
    LEFT JOIN "Worker" AS holder ON holder.id = execution.worker
    JOIN "DagRun" AS run ON run.key = "runKey"
    JOIN "Dag" AS dag ON dag.id = run."dagId"
    WHERE execution.worker IS NOT NULL AND coalesce(holder."givenUp", true)`;
  await Promise.all(
    lost.map(async (execution) => {
      const { id: executionId, runKey, worker, versionId, mayBeRunning, stopping } = execution;
      const keepsSlots = mayBeRunning && isExclusive((await versions.get(versionId)).graph, execution, execution);
      if (!keepsSlots || !stopping) await runs.offer(runKey, { type: "lost", executionId, worker, keepsSlots });
    }),
  );
}
