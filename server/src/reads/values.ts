import { decode, encode } from "@zonda/core/codec";
import type { Encoded } from "@zonda/core/execution";
import { LIMITS } from "@zonda/core/limits";
import { Refusal } from "@zonda/core/refusal";
import { Prisma, type PrismaClient } from "@zonda/prisma/database";
import { apiError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";
import { type InstanceKey, wantedInstances } from "./instances.ts";
import { answerTooLarge, batched, byKey, type Numbered, type Reader } from "./reader.ts";

const { sql } = Prisma;

export interface NamedValue {
  name: string;
  data: Encoded;
}

export const readParams = batched<string, NamedValue[]>(({ prisma }, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, 'params' AS name, params AS data
      FROM unnest(${keys}::uuid[]) WITH ORDINALITY AS wanted (key, nth) JOIN "DagRun" USING (key)`,
  ),
);

export const readBackfillParams = batched<string, NamedValue[]>(({ prisma }, ids) =>
  readWithinLimit(
    prisma,
    ids,
    sql`SELECT nth, 'params' AS name, params AS data
      FROM unnest(${ids}::text[]) WITH ORDINALITY AS wanted (id, nth) JOIN "Backfill" USING (id)`,
  ),
);

/** An instance that was cleared or marked may still have the output of an earlier success. */
export const readOutput = batched<InstanceKey, NamedValue[]>(({ prisma }, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, name, data FROM ${wantedInstances(keys)}
      JOIN "TaskInstance" USING ("runKey", "taskId", "mapIndex")
      JOIN "Value" USING ("runKey", "taskId", "mapIndex")
      WHERE name = 'output' AND state = 'success'`,
  ),
);

/** Named by their indexes, padded to sort. An element that returned undefined has no row, and so no data. */
const readElementOutputs = batched<InstanceKey, NamedValue[]>(({ prisma }, keys) =>
  readWithinLimit(
    prisma,
    keys,
    sql`SELECT nth, lpad(element."mapIndex"::text, 10, '0') AS name, coalesce(data, '') AS data
      FROM ${wantedInstances(keys)}
      JOIN "TaskInstance" AS element USING ("runKey", "taskId")
      LEFT JOIN "Value" AS value ON (value."runKey", value."taskId", value."mapIndex", value.name)
        = (element."runKey", element."taskId", element."mapIndex", 'output')
      WHERE element."mapIndex" >= 0 AND state = 'success' AND returned AND NOT removed`,
  ),
);

/** What the tasks below a mapped task are given. It is not stored, but put together from this task's elements. */
export async function readOutputList(reader: Reader, elementsOf: InstanceKey): Promise<NamedValue> {
  const outputs = (await readElementOutputs(reader, elementsOf)).map(({ data }) => (data ? decode(data) : undefined));
  try {
    return { name: "output", data: encode(outputs, "The list") };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const limit = `the limit of one value, ${LIMITS.valueBytes / 2 ** 20} MiB`;
    throw apiError(
      "TOO_LARGE",
      `The outputs of "${elementsOf.taskId}" are over ${limit}. Ask its elements for theirs.`,
    );
  }
}

export const readXComs = batched<InstanceKey, NamedValue[]>(({ prisma }, keys) =>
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
