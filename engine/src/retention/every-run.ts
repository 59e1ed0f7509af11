import { Prisma } from "@zonda/prisma/database";

/** In place of "DagRun" wherever the past decides what to do next, so that a cleaned run never looks as if it had not run. */
export const EVERY_RUN = Prisma.sql`(
  SELECT key, "dagId", "runId", type, state, verdict, "logicalDate", "intervalStart", "intervalEnd", "startedAt",
    null::jsonb AS "cleanedTasks"
  FROM "DagRun"
  UNION ALL
  SELECT key, "dagId", "runId", type, state, null::"RunState", "logicalDate", "intervalStart", "intervalEnd", "startedAt", tasks
  FROM "CleanedRun") AS every_run`;
