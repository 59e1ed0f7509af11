import type { Encoded } from "@zonda/core/execution";
import { Prisma, type PrismaClient } from "@zonda/prisma/database";
import { API_LIMITS } from "../limits.ts";
import { type InstanceKey, wantedInstances } from "./instances.ts";
import { answerTooLarge, batched, byKey, type Numbered } from "./reader.ts";

const { sql } = Prisma;

export interface NamedValue {
  name: string;
  data: Encoded;
}

export const readParams = batched<string, NamedValue[]>((prisma, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, 'params' AS name, params AS data
      FROM unnest(${keys}::uuid[]) WITH ORDINALITY AS wanted (key, nth) JOIN "DagRun" USING (key)`,
  ),
);

/** An instance that was cleared or marked may still have the output of an earlier success. */
export const readOutput = batched<InstanceKey, NamedValue[]>((prisma, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, name, data FROM ${wantedInstances(keys)}
      JOIN "TaskInstance" USING ("runKey", "taskId", "mapIndex")
      JOIN "Value" USING ("runKey", "taskId", "mapIndex")
      WHERE name = 'output' AND state = 'success'`,
  ),
);

export const readXComs = batched<InstanceKey, NamedValue[]>((prisma, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, substr(name, length('xcom:') + 1) AS name, data FROM ${wantedInstances(keys)}
      JOIN "Value" USING ("runKey", "taskId", "mapIndex")
      WHERE starts_with(name, 'xcom:')`,
  ),
);

/** PostgreSQL knows a value's size without reading it, so values that are too large together never reach memory. */
async function readWithinLimit(
  prisma: PrismaClient,
  keys: readonly unknown[],
  values: Prisma.Sql,
): Promise<NamedValue[][]> {
  const rows = await prisma.$queryRaw<(NamedValue & Numbered & { fits: boolean })[]>`
    SELECT nth, name, fits, CASE WHEN fits THEN data ELSE '' END AS data FROM (
      SELECT *, sum(octet_length(data)) OVER () <= ${API_LIMITS.answerBytes}::int AS fits FROM (${values}) AS found
    ) AS sized
    ORDER BY name`;
  if (rows.some(({ fits }) => !fits)) throw answerTooLarge();
  return byKey(keys, rows);
}
