import type { Changes } from "@zonda/core/planner";
import { Prisma, type Transaction } from "@zonda/prisma/database";

/**
 * Follows `WITH updates`, and adds a delivery for each DAG that the asset schedules. One that has been removed gets it
 * too, since it may be missing from only this deploy.
 */
export const DELIVER_UPDATES = Prisma.sql`
  INSERT INTO "AssetDelivery" ("updateId", "dagId")
  SELECT updates.id, dag.id FROM updates JOIN "Dag" AS dag ON updates.uri = ANY(dag.consumes)`;

/** In the commit that records the task's success. */
export async function writeAssetUpdates(tx: Transaction, planned: readonly Changes[]): Promise<void> {
  const updates = planned.flatMap(({ run, assetUpdates }) =>
    assetUpdates.map((update) => ({ ...update, key: run.key })),
  );
  if (updates.length === 0) return;
  await tx.$executeRaw`
    WITH updates AS (
      INSERT INTO "AssetUpdate" (id, uri, "dagId", "runId", "taskId", "mapIndex", at, data)
      SELECT gen_random_uuid(), uri, "dagId", "runId", "taskId", "mapIndex", at, data
      FROM json_to_recordset(${JSON.stringify(updates)}::json)
        AS new(key uuid, uri text, "taskId" text, "mapIndex" int, at timestamptz, data text)
      JOIN "DagRun" USING (key)
      RETURNING id, uri
    ) ${DELIVER_UPDATES}`;
}
