import { Prisma } from "@zonda/prisma/database";

/**
 * The runs of a DAG that take up a place of their key: those that are running, and those with a body that is still being
 * stopped or an outside job that is still being cancelled, which may outlast the run. It costs as much as there are such runs.
 */
export function placesTakenIn(dagId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT key, "runId", "perKey" FROM "DagRun" WHERE "dagId" = ${dagId} AND state = 'running' AND "perKey" IS NOT NULL
    UNION
    SELECT key, "runId", "perKey"
    FROM "Execution", LATERAL (SELECT key, "dagId", "runId", "perKey" FROM "DagRun" WHERE key = "runKey" LIMIT 1) AS owner
    WHERE (stopping AND call = 'body' OR call = 'cancel') AND owner."dagId" = ${dagId} AND "perKey" IS NOT NULL) AS taken`;
}

/**
 * A key's queued runs start in the order in which they were queued. They are numbered, since servers' clocks may differ and
 * a restored database counts its transactions anew. One that has no number yet is last.
 */
export const QUEUE_ORDER = Prisma.sql`"placeInLine", key`;
