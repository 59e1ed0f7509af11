import type { Usage } from "@zonda/core/admission";
import type { Transaction } from "@zonda/prisma/database";

/** Counted from the rows of live executions each time, so that no slot can leak. */
export function readUsage(client: Transaction): Promise<(Usage & { runKey: string })[]> {
  return client.$queryRaw`
    SELECT "runKey", (SELECT "dagId" FROM "DagRun" WHERE key = "runKey"), "taskId", pool,
      (count(*) FILTER (WHERE call = 'body'))::int AS count, sum(slots)::int AS slots
    FROM "Execution" WHERE slots > 0 GROUP BY "runKey", "taskId", pool`;
}
