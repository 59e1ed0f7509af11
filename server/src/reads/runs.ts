import { storableText } from "@zonda/core/failure";
import type { RunState, RunType, TaskState } from "@zonda/core/states";
import { findRun, type RunName } from "@zonda/engine/lookup";
import { type DagRun, Prisma, type Transaction } from "@zonda/prisma/database";
import { allOf, Listing } from "./listing.ts";
import { batched, byKey, type Numbered } from "./reader.ts";

const { sql, raw } = Prisma;

/** A run without its params, which may be large. */
export type RunRow = Omit<DagRun, "params">;

export const RUN_COLUMNS = raw(
  Object.keys(Prisma.DagRunScalarFieldEnum)
    .flatMap((name) => (name === "params" ? [] : `"${name}"`))
    .join(),
);

export interface RunFilter {
  dagId?: string | null;
  states?: RunState[] | null;
  types?: RunType[] | null;
  logicalDateFrom?: Date | null;
  logicalDateTo?: Date | null;
}

export const runs = new Listing<RunRow>({
  table: "DagRun",
  columns: RUN_COLUMNS,
  order: [["key", "uuid"]],
  descending: true,
  owner: ["dagId", "text"],
});

export function runsWhere({ dagId, states, types, logicalDateFrom, logicalDateTo }: RunFilter): Prisma.Sql {
  return allOf(
    dagId != null && sql`"dagId" = ${storableText(dagId)}`,
    states && sql`state = ANY(${states}::"RunState"[])`,
    types && sql`type = ANY(${types}::"RunType"[])`,
    logicalDateFrom && sql`"logicalDate" >= ${logicalDateFrom.toISOString()}::text::timestamptz`,
    logicalDateTo && sql`"logicalDate" <= ${logicalDateTo.toISOString()}::text::timestamptz`,
  );
}

export function readRun(client: Transaction, key: string): Promise<RunRow> {
  return client.dagRun.findUniqueOrThrow({ where: { key }, omit: { params: true } });
}

export async function readNamedRun(client: Transaction, name: RunName): Promise<RunRow> {
  const dagId_runId = { dagId: storableText(name.dagId), runId: storableText(name.runId) };
  const run = await client.dagRun.findUnique({ where: { dagId_runId }, omit: { params: true } });
  // The engine's look-up says what is missing.
  return run ?? findRun(client, name);
}

export interface StateCount {
  state: TaskState;
  count: number;
}

export const readTaskCounts = batched<string, StateCount[]>(async (prisma, keys) => {
  const rows = await prisma.$queryRaw<(StateCount & Numbered)[]>`
    SELECT nth, state, count FROM unnest(${keys}::uuid[]) WITH ORDINALITY AS run (key, nth), LATERAL (
      SELECT state, count(*)::int FROM "TaskInstance" WHERE "runKey" = run.key AND NOT removed GROUP BY state
    ) AS counts
    ORDER BY state`;
  return byKey(keys, rows);
});
