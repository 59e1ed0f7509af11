import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";

const PER_PASS = 500;

/** Tells the planner of due times that have come: retries, checks, deadlines, time-outs and SLAs. */
export function timers({ prisma, runs, now }: Engine): Loop {
  return {
    name: "timers",
    topics: [topics.timers],
    async pass() {
      const [time, held] = [now(), runs.held];
      const due = await prisma.$queryRaw<{ runKey: string; taskId: string | null; mapIndex: number }[]>`
        (SELECT "runKey", "taskId", "mapIndex" FROM "TaskInstance" WHERE "dueAt" <= ${time} AND watches IS NULL
          AND "runKey" <> ALL(${held}::uuid[]) ORDER BY "dueAt" LIMIT ${PER_PASS})
        UNION ALL
        (SELECT key, null, 0 FROM "DagRun" WHERE "wakeAt" <= ${time} AND key <> ALL(${held}::uuid[])
          ORDER BY "wakeAt" LIMIT ${PER_PASS})`;
      await Promise.all(
        due.map(({ runKey, taskId, mapIndex }) =>
          runs.offer(runKey, { type: "due", instance: taskId === null ? undefined : { taskId, mapIndex } }),
        ),
      );
      const retries = await prisma.$queryRaw<{ runKey: string; id: string }[]>`
        SELECT "runKey", id FROM "Execution" WHERE "dueAt" <= ${time} AND "runKey" <> ALL(${held}::uuid[])
        ORDER BY "dueAt" LIMIT ${PER_PASS}`;
      await Promise.all(retries.map(({ runKey, id }) => runs.offer(runKey, { type: "retry", executionId: id })));
      const [next] = await prisma.$queryRaw<{ at: Date | null }[]>`
        SELECT least(
          (SELECT min("dueAt") FROM "TaskInstance" WHERE watches IS NULL AND "runKey" <> ALL(${held}::uuid[])),
          (SELECT min("wakeAt") FROM "DagRun" WHERE key <> ALL(${held}::uuid[])),
          (SELECT min("dueAt") FROM "Execution" WHERE "runKey" <> ALL(${held}::uuid[]))) AS at`;
      return next?.at ?? undefined;
    },
  };
}
