import { Prisma } from "@zonda/prisma/database";

/** In place of "DagRun" wherever the past decides what to do next, so that a cleaned run never looks as if it had not run. */
export const EVERY_RUN = Prisma.sql`(
  SELECT key, "dagId", "runId", type, state, verdict, "logicalDate", "intervalStart", "intervalEnd", "startedAt",
    null::jsonb AS "cleanedTasks"
  FROM "DagRun"
  UNION ALL
  SELECT key, "dagId", "runId", type, state, null::"RunState", "logicalDate", "intervalStart", "intervalEnd", "startedAt", tasks
  FROM "CleanedRun") AS every_run`;

/**
 * Orders the runs of one logical date so that the first says where that date stands: one that is under way, or else the
 * newest. A run that was cancelled before it started has changed nothing, so it hides no other.
 */
export const DECIDING_RUN_FIRST = Prisma.sql`
  state IN ('queued', 'running') DESC, state = 'cancelled' AND "startedAt" IS NULL, key DESC`;
