import type { Encoded, InstanceId, StoredValue, ValueName } from "@zonda/core/execution";
import type { Engine } from "../engine.ts";

export async function readValue(
  { prisma }: Engine,
  runKey: string,
  { taskId, mapIndex }: InstanceId,
  name: ValueName,
): Promise<StoredValue> {
  const [row] = await prisma.$queryRaw<{ returned: boolean; data: Encoded | null }[]>`
    SELECT returned AND state = 'success' AS returned, (
      SELECT data FROM "Value" AS value
      WHERE (value."runKey", value."taskId", value."mapIndex") = (instance."runKey", instance."taskId", instance."mapIndex")
        AND name = ${name} AND (name <> 'output' OR state = 'success')
    ) AS data
    FROM "TaskInstance" AS instance
    WHERE "runKey" = ${runKey}::uuid AND "taskId" = ${taskId} AND "mapIndex" = ${mapIndex} AND NOT removed`;
  return { returned: row?.returned ?? false, data: row?.data ?? undefined };
}

export async function readElementValues(
  { prisma }: Engine,
  runKey: string,
  taskId: string,
  name: ValueName,
): Promise<(Encoded | null)[]> {
  const rows = await prisma.$queryRaw<{ data: Encoded | null }[]>`
    SELECT (
      SELECT data FROM "Value" AS value
      WHERE (value."runKey", value."taskId", value."mapIndex") = (instance."runKey", instance."taskId", instance."mapIndex")
        AND name = ${name}
    ) AS data
    FROM "TaskInstance" AS instance
    WHERE "runKey" = ${runKey}::uuid AND "taskId" = ${taskId} AND "mapIndex" >= 0
      AND state = 'success' AND returned AND NOT removed
    ORDER BY "mapIndex"`;
  return rows.map(({ data }) => data);
}
