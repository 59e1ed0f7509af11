import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import { startRuns } from "../runs/start-runs.ts";
import type { Loop } from "./loop.ts";

/** Starts queued runs when others of their DAG have made room. */
export function runStarter({ prisma, runs }: Engine): Loop {
  return {
    name: "run starter",
    topics: [topics.runs, topics.dags],
    async pass() {
      const withRoom = await prisma.$queryRaw<{ id: string }[]>`
        SELECT id FROM "Dag" AS dag
        WHERE id IN (SELECT "dagId" FROM "DagRun" WHERE state = 'queued')
          AND "maxActiveRuns" > (SELECT count(*) FROM "DagRun" WHERE "dagId" = dag.id AND state = 'running')`;
      if (withRoom.length === 0) return;
      const dagIds = withRoom.map(({ id }) => id);
      await runs.transact(async (transaction) => {
        await transaction.lockDags(dagIds);
        await startRuns(transaction, dagIds);
      });
    },
  };
}
