import type { EventUse } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";

const PER_PASS = 500;

type Pending = Pick<EventUse, "runKey" | "taskId" | "mapIndex" | "eventUid">;

/** Has each task check the event that a sender gave it. It reads only those, and no other wait. */
export function eventWaits({ prisma, runs, now }: Engine): Loop {
  return {
    name: "event-waits",
    topics: [topics.eventWaits],
    async pass() {
      // A call that is under way may have looked just before the event came, so its task is told once that has ended.
      const pending = await prisma.$queryRaw<Pending[]>`
        SELECT "runKey", "taskId", "mapIndex", "eventUid" FROM "EventUse" AS used
        WHERE pending AND "runKey" <> ALL(${runs.held}::uuid[]) AND (
          SELECT (SELECT worker FROM "Execution" WHERE id = task."executionId") FROM "TaskInstance" AS task
          WHERE (task."runKey", task."taskId", task."mapIndex") = (used."runKey", used."taskId", used."mapIndex")) IS NULL
        ORDER BY "runKey" LIMIT ${PER_PASS}`;
      if (pending.length === 0) return undefined;
      const isTold = await Promise.all(
        pending.map(({ runKey, taskId, mapIndex }) =>
          runs.offer(runKey, { type: "eventSent", instance: { taskId, mapIndex } }),
        ),
      );
      const told = JSON.stringify(pending.filter((_, index) => isTold[index]));
      await prisma.$executeRaw`
        UPDATE "EventUse" SET pending = false WHERE ctid = ANY(ARRAY(
          SELECT locked.ctid FROM json_populate_recordset(null::"EventUse", ${told}::json) AS told, LATERAL (
            SELECT ctid FROM "EventUse"
            WHERE ("runKey", "taskId", "mapIndex", "eventUid") = (told."runKey", told."taskId", told."mapIndex", told."eventUid")
            FOR NO KEY UPDATE SKIP LOCKED) AS locked))`;
      return pending.length === PER_PASS ? now() : undefined;
    },
  };
}
