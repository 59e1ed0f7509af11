import { LIMITS } from "@zonda/core/limits";
import type { Changes, HookFailure } from "@zonda/core/planner";
import { Prisma, type Transaction } from "@zonda/prisma/database";

const COLUMNS = Prisma.sql`id, "runKey", hook, "taskId", "mapIndex", attempt, tries, failure, "failedAt", "retryAt"`;

export interface StoredHookFailure extends HookFailure {
  runKey: string;
  /** How many its run has. */
  total: number;
}

export async function writeHookFailures(tx: Transaction, planned: readonly Changes[]): Promise<void> {
  const rows = planned.flatMap(({ run, hookFailures }) => hookFailures.map((row) => ({ ...row, runKey: run.key })));
  if (rows.length > 0) {
    await tx.$executeRaw`
      INSERT INTO "HookFailure" (${COLUMNS})
      SELECT ${COLUMNS}
      FROM json_populate_recordset(null::"HookFailure", ${JSON.stringify(rows)}::json)
      ON CONFLICT (id) DO UPDATE SET
        (tries, failure, "failedAt", "retryAt") = (excluded.tries, excluded.failure, excluded."failedAt", excluded."retryAt")`;
  }
  const recovered = planned.flatMap(({ recoveredHooks }) => recoveredHooks);
  if (recovered.length > 0) await tx.hookFailure.deleteMany({ where: { id: { in: recovered } } });
}

/** The first few of each run: its own, and then those of its tasks. */
export function readHookFailures(client: Transaction, runKeys: readonly string[]): Promise<StoredHookFailure[]> {
  return client.$queryRaw`
    SELECT ${COLUMNS}, total
    FROM (
      SELECT ${COLUMNS}, count(*) OVER (PARTITION BY "runKey")::int AS total,
        row_number() OVER (PARTITION BY "runKey" ORDER BY "taskId", "mapIndex", length(id), id) AS place
      FROM "HookFailure" WHERE "runKey" = ANY(${runKeys}::uuid[])
    ) AS failures
    WHERE place <= ${LIMITS.shownHookFailures}::int ORDER BY place`;
}
