import { decode, encode } from "@zonda/core/values/codec";
import type { Encoded } from "@zonda/core/runs/execution";
import { LIMITS } from "@zonda/core/limits";
import { Refusal } from "@zonda/core/errors/refusal";
import type { Engine } from "@zonda/engine/engine";
import { readStoredWithin } from "@zonda/engine/outputs/read";
import { CARRIED_BY_PARAMS, type Carried, carriedWhere, openCarried } from "@zonda/engine/secrets/carried";
import { Prisma } from "@zonda/prisma/database";
import { apiError } from "../errors.ts";
import { API_LIMITS } from "../limits.ts";
import { type InstanceKey, ownRows, wantedInstances } from "./instances.ts";
import { answerTooLarge, batched, byKey, type Numbered, type Reader } from "./reader.ts";
import { type NamedValue, shownInput, shownOutput } from "./shown-value.ts";

const { sql } = Prisma;

/** For a query that names a row of "Value" `value`. */
const CARRIED = carriedWhere(sql`
  (carried."runKey", carried."taskId", carried."mapIndex") = (value."runKey", value."taskId", value."mapIndex")`);

export const readParams = batched<string, NamedValue[]>((engine, keys) =>
  readWithinLimit(
    engine,
    keys,
    sql`SELECT nth, 'params' AS name, params AS data, ${CARRIED_BY_PARAMS} AS carried
      FROM unnest(${keys}::uuid[]) WITH ORDINALITY AS wanted (key, nth) JOIN "DagRun" AS run USING (key)`,
    shownInput,
  ),
);

export const readBackfillParams = batched<string, NamedValue[]>((engine, ids) =>
  readWithinLimit(
    engine,
    ids,
    sql`SELECT nth, 'params' AS name, params AS data, '[]'::json AS carried
      FROM unnest(${ids}::text[]) WITH ORDINALITY AS wanted (id, nth) JOIN "Backfill" USING (id)`,
    shownInput,
  ),
);

/** An instance that was cleared or marked may still have the output of an earlier success. */
export const readOutput = batched<InstanceKey, NamedValue[]>((engine, keys) =>
  readWithinLimit(
    engine,
    keys,
    sql`SELECT nth, name, data, ${CARRIED} AS carried FROM ${wantedInstances(keys)}
      ${ownRows("TaskInstance")} AS instance ${ownRows("Value")} AS value
      WHERE name = 'output' AND state = 'success'`,
  ),
);

/** Named by their indexes, padded to sort. An element that returned undefined has no row, and so no data. */
const readElementOutputs = batched<InstanceKey, NamedValue[]>((engine, keys) =>
  readWithinLimit(
    engine,
    keys,
    sql`SELECT nth, lpad(element."mapIndex"::text, 10, '0') AS name, coalesce(data, '') AS data, ${CARRIED} AS carried
      FROM ${wantedInstances(keys)}
      JOIN "TaskInstance" AS element USING ("runKey", "taskId")
      LEFT JOIN "Value" AS value ON (value."runKey", value."taskId", value."mapIndex", value.name)
        = (element."runKey", element."taskId", element."mapIndex", 'output')
      WHERE element."mapIndex" >= 0 AND state = 'success' AND returned AND NOT removed`,
  ),
);

/** What the tasks below a mapped task are given. It is not stored, but put together from this task's elements. */
export async function readOutputList(reader: Reader, elementsOf: InstanceKey): Promise<NamedValue> {
  const elements = await readElementOutputs(reader, elementsOf);
  const outputs = elements.map(({ data }) => (data ? decode(data) : undefined));
  try {
    return { name: "output", data: encode(outputs, "The list"), masked: elements.some(({ masked }) => masked) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const limit = `the limit of one value, ${LIMITS.valueBytes / 2 ** 20} MiB`;
    throw apiError(
      "TOO_LARGE",
      `The outputs of "${elementsOf.taskId}" are over ${limit}. Ask its elements for theirs.`,
    );
  }
}

export const readXComs = batched<InstanceKey, NamedValue[]>((engine, keys) =>
  readWithinLimit(
    engine,
    keys,
    sql`SELECT nth, substr(name, length('xcom:') + 1) AS name, data, ${CARRIED} AS carried
      FROM ${wantedInstances(keys)}
      ${ownRows("Value")} AS value
      WHERE starts_with(name, 'xcom:')`,
  ),
);

/** PostgreSQL knows a value's size without reading it, so values that are too large together never reach memory. */
async function readWithinLimit(
  engine: Engine,
  keys: readonly unknown[],
  values: Prisma.Sql,
  show = shownOutput,
): Promise<NamedValue[][]> {
  const { prisma, keyring } = engine;
  const rows = await prisma.$queryRaw<(Numbered & { name: string; data: Encoded; carried: Carried; fits: boolean })[]>`
    SELECT nth, name, carried, fits, CASE WHEN fits THEN data ELSE '' END AS data FROM (
      SELECT *, sum(octet_length(data)) OVER () <= ${API_LIMITS.answerBytes}::int AS fits FROM (${values}) AS found
    ) AS sized
    ORDER BY name`;
  if (rows.some(({ fits }) => !fits) || !(await readStoredWithin(engine, rows, API_LIMITS.answerBytes)))
    throw answerTooLarge();
  return byKey(keys, rows).map((own) =>
    own.map(({ name, data, carried }) => show(name, data, openCarried(keyring, carried))),
  );
}
