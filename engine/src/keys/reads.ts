import type { KeyContext } from "@zonda/core/runs";
import { Prisma } from "@zonda/prisma/database";
import type { Engine } from "../engine.ts";
import { placesTakenIn, QUEUE_ORDER } from "./places.ts";

/** For each of these queued runs, which must have keys, how its key stands. */
export async function readKeyContexts(
  { prisma, now }: Engine,
  runKeys: readonly string[],
): Promise<Map<string, KeyContext>> {
  if (runKeys.length === 0) return new Map();
  const rows = await prisma.$queryRaw<(KeyContext & { runKey: string })[]>`
    SELECT run.key AS "runKey", run."perKey" AS key, dag."maxActiveRunsPerKey" AS "maxActiveRuns",
      CASE WHEN run."dueAt" > ${now()} THEN run."dueAt" END AS "quietUntil",
      ARRAY(SELECT "runId" FROM ${placesTakenIn(Prisma.sql`dag.id`)} WHERE "perKey" = run."perKey" ORDER BY key) AS "takenBy",
      nullif((SELECT "runId" FROM "DagRun" WHERE "dagId" = dag.id AND "perKey" = run."perKey" AND state = 'queued'
        ORDER BY ${QUEUE_ORDER} LIMIT 1), run."runId") AS "firstInLine"
    FROM "DagRun" AS run JOIN "Dag" AS dag ON dag.id = run."dagId" WHERE run.key = ANY(${runKeys}::uuid[])`;
  return new Map(rows.map((row) => [row.runKey, row]));
}
