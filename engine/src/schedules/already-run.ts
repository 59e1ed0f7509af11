import { isInGaps, type ScheduleCursor, type ScheduledRun } from "@zonda/core/timetable";
import type { Transaction } from "@zonda/prisma/database";
import { EVERY_RUN } from "../runs/every-run.ts";

export interface Candidates {
  dagId: string;
  cursor: ScheduleCursor;
  ahead: ScheduledRun[];
}

/**
 * Those that the schedule must not make, because it or a backfill has run their date. Behind the cursor, an earlier
 * schedule may also have covered their time under other dates.
 */
export async function alreadyRun(client: Transaction, dags: readonly Candidates[]): Promise<Set<ScheduledRun>> {
  const rows = dags.flatMap(({ dagId, cursor, ahead }) =>
    ahead.map((run) => ({ dagId, ...run, isBehind: isInGaps(cursor, run) && cursor.schedule?.type !== "dates" })),
  );
  if (rows.length === 0) return new Set();
  const found = await client.$queryRaw<{ position: number }[]>`
    SELECT position
    FROM json_to_recordset(${JSON.stringify(rows.map((row, position) => ({ ...row, position })))}::json) AS wanted(
      position int, "dagId" text, "logicalDate" timestamptz, "intervalStart" timestamptz, "intervalEnd" timestamptz,
      "isBehind" boolean)
    WHERE EXISTS (
      (SELECT FROM ${EVERY_RUN} WHERE "dagId" = wanted."dagId" AND "logicalDate" = wanted."logicalDate"
        AND (type = 'scheduled' OR (type = 'backfill' AND coalesce(verdict, state) <> 'cancelled')))
      UNION ALL
      SELECT FROM (
        (SELECT "intervalStart", "intervalEnd" FROM ${EVERY_RUN}
          WHERE wanted."isBehind" AND "dagId" = wanted."dagId" AND type = 'scheduled' AND "logicalDate" < wanted."logicalDate"
          ORDER BY "logicalDate" DESC LIMIT 1)
        UNION ALL
        (SELECT "intervalStart", "intervalEnd" FROM ${EVERY_RUN}
          WHERE wanted."isBehind" AND "dagId" = wanted."dagId" AND type = 'scheduled' AND "logicalDate" > wanted."logicalDate"
          ORDER BY "logicalDate" LIMIT 1)
      ) AS beside WHERE beside."intervalStart" < wanted."intervalEnd" AND beside."intervalEnd" > wanted."intervalStart")`;
  const positions = new Set(found.map(({ position }) => position));
  return new Set(dags.flatMap(({ ahead }) => ahead).filter((_, position) => positions.has(position)));
}
