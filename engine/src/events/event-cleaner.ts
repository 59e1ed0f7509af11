import { LIMITS } from "@zonda/core/limits";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { periodicJob } from "../loops/periodic-job.ts";

const PER_BATCH = 500;

export function eventCleaner(engine: Engine): Loop {
  const begin = (): AsyncIterator<unknown> => cleanEvents(engine);
  return periodicJob("event-cleaner", engine.now, { everyMs: 3_600_000, betweenBatchesMs: 100, begin });
}

/** Deletes the events whose time is up. One that a stored run took is kept for as long again, so that a clear finds it. */
export async function* cleanEvents({ prisma, now }: Engine): AsyncGenerator<void> {
  for (;;) {
    const time = now();
    const [batch] = await prisma.$queryRaw<{ count: number }[]>`
      WITH expired AS MATERIALIZED (
        SELECT uid, EXISTS (
          SELECT FROM "EventUse" WHERE "eventUid" = uid AND refusal IS NULL
            AND EXISTS (SELECT FROM "DagRun" AS run WHERE run.key = "runKey" OFFSET 0) OFFSET 0) AS taken
        FROM "Event" WHERE "expireAt" <= ${time} ORDER BY "expireAt" LIMIT ${PER_BATCH} FOR UPDATE SKIP LOCKED
      ), kept AS (
        UPDATE "Event" SET "expireAt" = ${new Date(time.getTime() + LIMITS.eventKeptMs)}
        WHERE uid = ANY(ARRAY(SELECT uid FROM expired WHERE taken))
      ), deleted AS (
        DELETE FROM "Event" WHERE uid = ANY(ARRAY(SELECT uid FROM expired WHERE NOT taken))
      )
      SELECT count(*)::int FROM expired`;
    if (batch?.count !== PER_BATCH) return;
    yield;
  }
}
