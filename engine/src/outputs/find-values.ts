import { invalid, storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { FoundValue, ValueQuery } from "@zonda/core/runs";
import { Prisma } from "@zonda/prisma/database";
import type { Engine } from "../engine.ts";
import { type Carried, carriedBy, openCarried } from "../secrets/carried.ts";
import { readStoredWithin } from "./read.ts";

const { sql } = Prisma;
const CARRIED_BY_VALUE = carriedBy("sized");

/** With the secrets that they may hold. */
export async function findValues(
  engine: Engine,
  query: ValueQuery,
): Promise<{ values: FoundValue[]; secrets: string[] }> {
  const limitBytes = LIMITS.elementValuesBytes;
  const order =
    query.earlierRuns === "latest"
      ? sql`ORDER BY "logicalDate" DESC, "runKey" DESC LIMIT 1`
      : sql`ORDER BY "mapIndex", "logicalDate", "runKey"`;
  // PostgreSQL knows a value's size without reading it, so values that are too large together never reach memory.
  const rows = await engine.prisma.$queryRaw<(FoundValue & { fits: boolean; carried: Carried })[]>`
    SELECT "runId", "mapIndex", fits, CASE WHEN fits THEN data END AS data, ${CARRIED_BY_VALUE} AS carried FROM (
      SELECT "runKey", "runId", "logicalDate", "taskId", "mapIndex", data,
        sum(octet_length(data)) OVER () <= ${limitBytes}::int AS fits
      FROM (
        SELECT "runKey", "runId", "logicalDate", "taskId", "mapIndex", data FROM (
          SELECT DISTINCT ON ("runKey", "mapIndex") "runKey", run."runId", run."logicalDate", "taskId", "mapIndex", data
          ${matching(query)} ORDER BY "runKey", "mapIndex", name
        ) AS found ${order}
      ) AS chosen
    ) AS sized ${order}`;
  if (!rows.every(({ fits }) => fits) || !(await readStoredWithin(engine, rows, limitBytes))) {
    throw invalid(
      `The values of "${query.taskId}" are together larger than the limit of ${limitBytes / 2 ** 20} MiB. Save the data elsewhere, and pass on paths or keys.`,
    );
  }
  return {
    values: rows.map(({ runId, mapIndex, data }) => ({ runId, mapIndex, data })),
    secrets: openCarried(
      engine.keyring,
      rows.flatMap(({ carried }) => carried),
    ),
  };
}

export async function listValues({ prisma }: Engine, query: ValueQuery): Promise<number[]> {
  const rows = await prisma.$queryRaw<{ mapIndex: number }[]>`
    SELECT DISTINCT "mapIndex" ${matching(query)} ORDER BY "mapIndex"`;
  return rows.map(({ mapIndex }) => mapIndex);
}

function matching({ dagId, runId, taskId, names, mapIndexes, earlierRuns }: ValueQuery): Prisma.Sql {
  const runs = earlierRuns
    ? sql`run."dagId" = named."dagId" AND run."logicalDate" <= named."logicalDate"`
    : sql`run.key = named.key`;
  return sql`
    FROM "DagRun" AS named JOIN "DagRun" AS run ON ${runs} JOIN "Value" ON "runKey" = run.key
    WHERE named."dagId" = ${storableText(dagId)} AND named."runId" = ${storableText(runId)}
      AND "taskId" = ${storableText(taskId)} AND name = ANY(${names.map(storableText)}::text[])
      AND ${mapIndexes ? sql`"mapIndex" = ANY(${mapIndexes}::int[])` : sql`true`}`;
}
