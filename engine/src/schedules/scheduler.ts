import { topics } from "../bus/topics.ts";
import { inChunks } from "../database/chunks.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { makeDueRuns, ROOM_TO_QUEUE } from "./make-due-runs.ts";

/** So that tasks' results get their turn between two transactions. */
const DAGS_AT_ONCE = 50;

interface DueDags {
  ready: string[];
  isAnyFull: boolean;
  next: Date | null;
}

/** Makes the runs that have fallen due. It sleeps until the next due time, and reads only the DAGs that are due. */
export function scheduler({ prisma, runs, now, log }: Engine): Loop {
  const dags = runs.batchByDag<string>(String, (transaction, ids) => makeDueRuns(transaction, ids, now()));
  let awaitsRoom = false;

  return {
    name: "scheduler",
    get topics() {
      return [topics.dags, topics.timers, ...(awaitsRoom ? [topics.runs] : [])];
    },
    async pass() {
      const time = now();
      const [due] = await prisma.$queryRaw<DueDags[]>`
        SELECT coalesce(array_agg(id) FILTER (WHERE NOT "isFull"), '{}') AS ready,
          coalesce(bool_or("isFull"), false) AS "isAnyFull",
          (SELECT min("nextDueAt") FROM "Dag" WHERE "nextDueAt" > ${time}) AS next
        FROM (
          SELECT id, ${ROOM_TO_QUEUE} <= 0 AS "isFull"
          FROM "Dag" AS dag WHERE "nextDueAt" <= ${time} ORDER BY "nextDueAt" DESC
        ) AS due`;
      const { ready = [], isAnyFull = false, next } = due ?? {};
      awaitsRoom = isAnyFull;

      // A DAG at fault fails alone, and is tried again at the next pass.
      const schedule = (dag: string): Promise<boolean> =>
        dags.offer(dag).catch((error: unknown) => {
          log.warn({ err: error, dag }, "A DAG's runs could not be made, and will be tried again.");
          return false;
        });
      let movedAny = false;
      for (const some of inChunks(ready, DAGS_AT_ONCE)) {
        const moved = await Promise.all(some.map(schedule));
        movedAny ||= moved.includes(true);
      }
      return movedAny ? time : (next ?? undefined);
    },
  };
}
