import { storableText } from "@zonda/core/errors/failure";
import { Prisma, type TaskInstance } from "@zonda/prisma/database";
import { allOf, Listing } from "./listing.ts";

const { sql } = Prisma;

/** Of a TaskInstance. The state is spelled out, so that a partial index can serve the prepared statement. */
export const PENDING = sql`state = 'waiting' AND wait->>'type' = 'approval' AND wait->'decision' IS NULL AND NOT removed`;

export const approvals = new Listing<TaskInstance>({
  table: "TaskInstance",
  order: [
    ["runKey", "uuid"],
    ["position", "int"],
    ["mapIndex", "int"],
  ],
});

export function approvalsWhere(dagId: string | null | undefined): Prisma.Sql {
  return allOf(
    PENDING,
    dagId != null && sql`(SELECT "dagId" FROM "DagRun" WHERE key = "runKey") = ${storableText(dagId)}`,
  );
}
