import { Prisma, type Transaction } from "@zonda/prisma/database";
import { inChunks } from "../database/chunks.ts";
import { lockDeploys } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import { forgetSharedParams } from "../keys/shared-triggers.ts";
import { findDag } from "../runs/lookup.ts";
import { watchedRuns } from "../waits/check-waits.ts";
import { type CleanScope, KINDS, type Kind, type Unneeded, unneeded } from "./unneeded.ts";

const { sql } = Prisma;

export type Cleaned = Record<Kind, number>;
type Store = Pick<Engine, "prisma" | "versions">;

const ROWS_AT_ONCE = 100;
/** The runs of one transaction had about this many executions together, unless one alone had more. */
const EXECUTIONS_AT_ONCE = 5_000;

/** Deletes what is old and that nothing needs or, as a dry run, only counts it. */
export async function clean(store: Store, scope: CleanScope): Promise<Cleaned> {
  const batches = cleanInBatches(store, scope);
  for (;;) {
    const { done, value } = await batches.next();
    if (done) return value;
  }
}

/** Pauses after each transaction. It may be abandoned there, and any number may be under way at once. */
export async function* cleanInBatches(store: Store, scope: CleanScope): AsyncGenerator<undefined, Cleaned> {
  const { prisma } = store;
  if (scope.dagId !== undefined) await findDag(prisma, scope.dagId);
  const rules = unneeded(scope, await watchedRuns(store));
  const cleaned = { backfills: 0, runs: 0, versions: 0, bundles: 0, assetUpdates: 0 };
  for (const kind of KINDS) {
    for await (const ids of batchesOf(prisma, kind, rules[kind])) {
      cleaned[kind] += scope.dryRun
        ? ids.length
        : await prisma.$transaction((tx) => remove(tx, kind, rules[kind], ids));
      yield;
    }
  }
  return cleaned;
}

async function* batchesOf(client: Transaction, kind: Kind, rule: Unneeded): AsyncGenerator<string[]> {
  const { table, id, idType, condition } = rule;
  const weight = kind === "runs" ? sql`"executionCount"` : sql`0`;
  for (let after = sql`true`; ; ) {
    const rows = await client.$queryRaw<{ id: string; weight: number }[]>`
      SELECT ${id} AS id, ${weight} AS weight FROM ${table} WHERE ${after} AND ${condition} ORDER BY ${id} LIMIT ${ROWS_AT_ONCE}`;
    const [first = []] = inChunks(rows, EXECUTIONS_AT_ONCE, (row) => row.weight);
    const ids = first.map((row) => row.id);
    if (ids.length === 0) return;
    yield ids;
    after = sql`${id} > ${ids.at(-1)}::${idType}`;
  }
}

/** Passes over a row that someone holds, such as a run that is being cleared, and judges the rest again under lock. */
async function remove(tx: Transaction, kind: Kind, rule: Unneeded, candidates: string[]): Promise<number> {
  const { table, id, idType, condition } = rule;
  const among = (ids: string[]): Prisma.Sql => sql`${id} = ANY(${ids}::${idType}[])`;
  const select = async (rest: Prisma.Sql): Promise<string[]> =>
    (await tx.$queryRaw<{ id: string }[]>`SELECT ${id} AS id FROM ${table} WHERE ${rest}`).map((row) => row.id);

  // A deploy takes up a version or a bundle that it finds stored.
  if (kind === "versions" || kind === "bundles") await lockDeploys(tx);
  const locked = await select(sql`${among(candidates)} FOR UPDATE SKIP LOCKED`);
  const ids = await select(sql`${among(locked)} AND ${condition}`);
  if (kind === "runs") await leaveRecords(tx, ids);
  return tx.$executeRaw`DELETE FROM ${table} WHERE ${among(ids)}`;
}

/** Of its tasks, a record keeps all that another DAG might wait for, and the elements that hold up `dependsOnPast`. */
async function leaveRecords(tx: Transaction, keys: string[]): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "CleanedRun" (key, "dagId", "runId", type, state, "logicalDate", "intervalStart", "intervalEnd", "startedAt", tasks)
    SELECT key, "dagId", "runId", type, state, "logicalDate", "intervalStart", "intervalEnd", "startedAt", (
      SELECT coalesce(jsonb_object_agg("taskId" || ' ' || "mapIndex", task.state), '{}') FROM "TaskInstance" AS task
      WHERE "runKey" = run.key AND NOT removed AND ("mapIndex" = -1 OR task.state NOT IN ('success', 'skipped')))
    FROM "DagRun" AS run WHERE key = ANY(${keys}::uuid[])`;
  await forgetSharedParams(tx, keys);
  // A worker that died just after triggering one has left this row without its run's key.
  await tx.$executeRaw`
    DELETE FROM "CarriedSecrets"
    WHERE id IN (SELECT concat_ws(' ', 'params', "dagId", "runId") FROM "DagRun" WHERE key = ANY(${keys}::uuid[]))`;
}
