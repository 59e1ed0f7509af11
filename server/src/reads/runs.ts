import { storableText } from "@zonda/core/errors/failure";
import { Refusal } from "@zonda/core/errors/refusal";
import type { RunState, RunType } from "@zonda/core/runs/states";
import { type DagRun, Prisma, type Transaction } from "@zonda/prisma/database";
import { allOf, columnsButParams, Listing } from "./listing.ts";
import { batched } from "./reader.ts";

const { sql } = Prisma;

/** A run without its params, which may be large. */
export type RunRow = Omit<DagRun, "params">;

export const RUN_COLUMNS = columnsButParams(Prisma.DagRunScalarFieldEnum);

export interface RunFilter {
  dagId?: string | null;
  backfillId?: string | null;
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

export function runsWhere(filter: RunFilter): Prisma.Sql {
  const { dagId, backfillId, states, types, logicalDateFrom, logicalDateTo } = filter;
  return allOf(
    dagId != null && sql`"dagId" = ${storableText(dagId)}`,
    backfillId != null &&
      sql`key IN (SELECT "runKey" FROM "BackfillDate" WHERE "backfillId" = ${storableText(backfillId)})`,
    states && sql`state = ANY(${states}::"RunState"[])`,
    types && sql`type = ANY(${types}::"RunType"[])`,
    logicalDateFrom && sql`"logicalDate" >= ${logicalDateFrom.toISOString()}::text::timestamptz`,
    logicalDateTo && sql`"logicalDate" <= ${logicalDateTo.toISOString()}::text::timestamptz`,
  );
}

export async function readRun(client: Transaction, key: string): Promise<RunRow> {
  const run = await client.dagRun.findUnique({ where: { key }, omit: { params: true } });
  if (run) return run;
  throw new Refusal("NOT_FOUND", "The run has just been deleted.");
}

export const readRunByKey = batched<string, RunRow>(async ({ prisma }, keys) => {
  const rows = await prisma.dagRun.findMany({ where: { key: { in: [...new Set(keys)] } }, omit: { params: true } });
  const byRunKey = new Map(rows.map((run) => [run.key, run]));
  return Promise.all(keys.map(async (key) => byRunKey.get(key) ?? readRun(prisma, key)));
});
