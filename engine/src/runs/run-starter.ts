import type { Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import { lockDags } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { FREE_RUN_SLOTS, startChosenRuns, startRuns } from "./start-runs.ts";
import type { RunTransaction } from "./writer/transaction.ts";

interface BlockedRun {
  dagId: string;
  blocked: string;
  earlier: string;
}

/** Starts queued runs when others of their DAG have made room. */
export function runStarter({ prisma, runs }: Engine): Loop {
  const starts = runs.batchByDag<string>(String, async (transaction, dagIds) => {
    await lockDags(transaction.tx, dagIds);
    await startRuns(transaction, dagIds);
  });
  const swaps = runs.batchByDag<BlockedRun>(
    ({ dagId }) => dagId,
    async (transaction, batch) => {
      for (const blocked of batch) await startEarlierInstead(transaction, blocked);
    },
  );
  let isAnyQueued = false;
  return {
    name: "run-starter",
    get topics() {
      return [topics.queuedRuns, ...(isAnyQueued ? [topics.runs, topics.dags, topics.watchers] : [])];
    },
    async pass() {
      const dags = await prisma.$queryRaw<{ id: string; hasRoom: boolean }[]>`
        SELECT id, ${FREE_RUN_SLOTS} > 0 AS "hasRoom"
        FROM "Dag" AS dag WHERE id IN (SELECT "dagId" FROM "DagRun" WHERE state = 'queued')`;
      isAnyQueued = dags.length > 0;
      const withRoom = dags.filter(({ hasRoom }) => hasRoom).map(({ id }) => id);
      await Promise.all(withRoom.map((id) => starts.offer(id)));
      if (withRoom.length === dags.length) return;
      for (const blocked of await findBlockedRuns(prisma)) await swaps.offer(blocked);
    },
  };
}

/** Under `dependsOnPast`, a run can hold the very slot of `maxActiveRuns` that the cleared run before it needs. */
function findBlockedRuns(client: Transaction): Promise<BlockedRun[]> {
  return client.$queryRaw`
    SELECT DISTINCT ON (blocked."dagId") blocked."dagId", blocked.key AS blocked, earlier.key AS earlier
    FROM "DagRun" AS blocked
    JOIN "DagRun" AS earlier
      ON earlier."dagId" = blocked."dagId" AND earlier.state = 'queued' AND earlier."logicalDate" < blocked."logicalDate"
    WHERE blocked.state = 'running'
      AND blocked.key IN (SELECT "runKey" FROM "TaskInstance" WHERE watches IS NOT NULL AND state = 'pending')
      AND NOT EXISTS (SELECT FROM "Execution" WHERE "runKey" = blocked.key)
    ORDER BY blocked."dagId", blocked."logicalDate" DESC, earlier."logicalDate"`;
}

async function startEarlierInstead(runs: RunTransaction, { dagId, blocked, earlier }: BlockedRun): Promise<void> {
  await lockDags(runs.tx, [dagId]);
  await runs.lock([blocked, earlier]);
  if (runs.snapshot(blocked)?.run.state !== "running" || runs.snapshot(earlier)?.run.state !== "queued") return;
  await runs.advance(new Map([[blocked, [{ type: "requeue" }]]]));
  if (runs.snapshot(blocked)?.run.state === "queued") await startChosenRuns(runs, [earlier]);
}
