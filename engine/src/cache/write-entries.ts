import type { Changes } from "@zonda/core/planner";
import type { Transaction } from "@zonda/prisma/database";

/** In the commit that records the task's success. A newer success takes the place of an older one. */
export async function writeCacheEntries(tx: Transaction, planned: readonly Changes[]): Promise<void> {
  const entries = planned.flatMap(({ run, cacheEntries }) => cacheEntries.map((one) => ({ ...one, runKey: run.key })));
  if (entries.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO "CacheEntry" (id, given, reads, "runKey", "taskId", "mapIndex", attempt, "createdAt")
    SELECT DISTINCT ON (id) id, given, reads, "runKey", "taskId", "mapIndex", attempt, "createdAt"
    FROM json_populate_recordset(null::"CacheEntry", ${JSON.stringify(entries)}::json) ORDER BY id, attempt DESC
    ON CONFLICT (id) DO UPDATE SET "runKey" = excluded."runKey", "mapIndex" = excluded."mapIndex",
      attempt = excluded.attempt, "createdAt" = excluded."createdAt"`;
}
