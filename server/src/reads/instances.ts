import type { InstanceId } from "@zonda/core/runs/execution";
import { storableText } from "@zonda/core/errors/failure";
import type { TaskState } from "@zonda/core/runs/states";
import { type Attempt, Prisma, type TaskInstance } from "@zonda/prisma/database";
import { allOf, Listing } from "./listing.ts";
import { batched, byKey, type Numbered } from "./reader.ts";

const { sql, raw } = Prisma;

export interface InstanceKey extends InstanceId {
  runKey: string;
}

export interface InstanceFilter {
  taskId?: string | null;
  mapIndex?: number | null;
  states?: TaskState[] | null;
  isElement?: boolean | null;
  hasElements?: boolean | null;
}

export const instances = new Listing<TaskInstance>({
  table: "TaskInstance",
  order: [
    ["position", "int"],
    ["mapIndex", "int"],
  ],
  owner: ["runKey", "uuid"],
});

export function instancesWhere({ taskId, mapIndex, states, isElement, hasElements }: InstanceFilter): Prisma.Sql {
  return allOf(
    // The first condition is that of the index.
    sql`position >= 0 AND NOT removed`,
    taskId != null && sql`"taskId" = ${storableText(taskId)}`,
    mapIndex != null && sql`"mapIndex" = ${mapIndex}`,
    states && sql`state = ANY(${states}::"TaskState"[])`,
    isElement != null && sql`("mapIndex" >= 0) = ${isElement}`,
    hasElements != null && sql`(coalesce((children->>'total')::int, 0) > 0) = ${hasElements}`,
  );
}

/** The keys of a batch, as the table `wanted`. */
export function wantedInstances(keys: readonly InstanceKey[]): Prisma.Sql {
  return sql`unnest(
      ${keys.map(({ runKey }) => runKey)}::uuid[],
      ${keys.map(({ taskId }) => taskId)}::text[],
      ${keys.map(({ mapIndex }) => mapIndex)}::int[]
    ) WITH ORDINALITY AS wanted ("runKey", "taskId", "mapIndex", nth)`;
}

/** Joins `wanted` to its rows of a table, by one look-up each. A join could be planned as a scan for every page. */
export function ownRows(table: "TaskInstance" | "Attempt" | "Value"): Prisma.Sql {
  return sql`CROSS JOIN LATERAL (
    SELECT * FROM ${raw(`"${table}"`)}
    WHERE ("runKey", "taskId", "mapIndex") = (wanted."runKey", wanted."taskId", wanted."mapIndex") OFFSET 0
  )`;
}

export const readAttempts = batched<InstanceKey, Attempt[]>(async ({ prisma }, keys) => {
  const rows = await prisma.$queryRaw<(Attempt & Numbered)[]>`
    SELECT nth, attempt.* FROM ${wantedInstances(keys)} ${ownRows("Attempt")} AS attempt ORDER BY number`;
  return byKey(keys, rows);
});
