import type { Encoded, ValueName } from "@zonda/core/execution";
import { LIMITS } from "@zonda/core/limits";
import { Refusal } from "@zonda/core/refusal";
import type { Engine } from "../engine.ts";
import { readStoredWithin } from "../outputs/read.ts";

export async function readElementValues(
  engine: Engine,
  runKey: string,
  taskId: string,
  name: ValueName,
): Promise<(Encoded | null)[]> {
  // PostgreSQL knows a value's size without reading it, so values that are too large together never reach memory.
  const rows = await engine.prisma.$queryRaw<{ data: Encoded | null; fits: boolean }[]>`
    SELECT fits, CASE WHEN fits THEN data END AS data FROM (
      SELECT "mapIndex", data, coalesce(sum(octet_length(data)) OVER (), 0) <= ${LIMITS.elementValuesBytes}::int AS fits
      FROM "TaskInstance" AS instance LEFT JOIN LATERAL (
        SELECT data FROM "Value" AS value
        WHERE (value."runKey", value."taskId", value."mapIndex") = (instance."runKey", instance."taskId", instance."mapIndex")
          AND name = ${name}
        LIMIT 1
      ) AS value ON true
      WHERE "runKey" = ${runKey}::uuid AND "taskId" = ${taskId} AND "mapIndex" >= 0
        AND state = 'success' AND returned AND NOT removed
    ) AS sized
    ORDER BY "mapIndex"`;
  if (rows.every(({ fits }) => fits) && (await readStoredWithin(engine, rows, LIMITS.elementValuesBytes)))
    return rows.map(({ data }) => data);
  const limit = `the limit of ${LIMITS.elementValuesBytes / 2 ** 20} MiB`;
  throw new Refusal(
    "INVALID",
    `The values of the elements of "${taskId}" are together larger than ${limit}. Save the data elsewhere, and pass on paths or keys.`,
  );
}
