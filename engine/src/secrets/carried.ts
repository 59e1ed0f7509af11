import { randomUUID } from "node:crypto";
import type { ClaimedExecution, InstanceId, RunFacts } from "@zonda/core/runs";
import { Prisma, type Transaction } from "@zonda/prisma/database";
import type { Keyring } from "./keyring.ts";
import { type SealingTransaction, withSealing, type SealingContext } from "./keys-in-use.ts";
import { rowName } from "./tables.ts";

// Tasks get values intact. The secrets in them are kept beside them, for whoever reads or shows one to mask.

type RunName = Pick<RunFacts, "dagId" | "runId">;

/** The id and the sealed text of each row. */
export type Carried = [id: string, sealed: string][];

/** An expression for the rows that meet a condition on `carried`. */
function carriedWhere(condition: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT coalesce(json_agg(json_build_array(carried.id, carried.sealed)), '[]')
    FROM "CarriedSecrets" AS carried WHERE ${condition})`;
}

/** For the task instance of the row that a query calls `alias`. */
export function carriedBy(alias: string): Prisma.Sql {
  const own = Prisma.raw(`${alias}."runKey", ${alias}."taskId", ${alias}."mapIndex"`);
  return carriedWhere(Prisma.sql`(carried."runKey", carried."taskId", carried."mapIndex") = (${own})`);
}

export function openCarried(keyring: Keyring, rows: Carried): string[] {
  return [...new Set(rows.flatMap(([id, sealed]) => keyring.open<string[]>(rowName("CarriedSecrets", id), sealed)))];
}

/** Comes before the values are recorded. If they never are, it only masks what is not there. */
export async function keepCarried(
  { tx, seal }: SealingTransaction,
  { taskId, mapIndex, run }: ClaimedExecution,
  secrets: readonly string[],
): Promise<void> {
  // Not the execution's id: after a restore, two workers may each leave secrets for one execution.
  const id = randomUUID();
  const data = { id, runKey: run.key, taskId, mapIndex, sealed: seal(rowName("CarriedSecrets", id), secrets) };
  await tx.carriedSecrets.createMany({ data });
}

/** Of one instance, or of all the elements of a task. */
export async function readCarried(
  { prisma, keyring }: SealingContext,
  runKey: string,
  { taskId, mapIndex }: Pick<InstanceId, "taskId"> & Partial<InstanceId>,
): Promise<string[]> {
  const rows = await prisma.carriedSecrets.findMany({ where: { runKey, taskId, mapIndex } });
  return openCarried(
    keyring,
    rows.map(({ id, sealed }) => [id, sealed]),
  );
}

/** The params that a task gives a run must be covered before that run exists, so their row is found by its name. */
export async function keepCarriedByParams(
  context: SealingContext,
  run: RunName,
  secrets: readonly string[],
): Promise<void> {
  const id = paramsRowId(run);
  const name = rowName("CarriedSecrets", id);
  await withSealing(context, async ({ tx, seal }) => {
    // Another task may be asking for a run of the same name, and either may get it. So the row is locked, and added to.
    const rows = await tx.$queryRaw<{ sealed: string }[]>`
      INSERT INTO "CarriedSecrets" AS carried (id, sealed) VALUES (${id}, ${seal(name, secrets)})
      ON CONFLICT (id) DO UPDATE SET sealed = carried.sealed RETURNING sealed`;
    const kept = new Set(rows.flatMap(({ sealed }) => context.keyring.open<string[]>(name, sealed)));
    const added = secrets.filter((secret) => !kept.has(secret));
    if (added.length === 0) return;
    await tx.carriedSecrets.updateMany({ where: { id }, data: { sealed: seal(name, [...kept, ...added]) } });
  });
}

/** From now on the row is deleted with the run. */
export async function giveParamsRowTo({ prisma }: SealingContext, run: RunName, runKey: string): Promise<void> {
  await prisma.carriedSecrets.updateMany({ where: { id: paramsRowId(run) }, data: { runKey } });
}

/** For triggers that were given another's run, whose params may now be theirs. */
export async function shareParamsRows(
  tx: Transaction,
  triggers: readonly (RunName & { runKey: string })[],
): Promise<void> {
  await tx.$executeRaw`
    UPDATE "CarriedSecrets" AS carried SET "runKey" = given.key, "taskId" = ''
    FROM unnest(${triggers.map(paramsRowId)}::text[], ${triggers.map(({ runKey }) => runKey)}::uuid[]) AS given(id, key)
    WHERE carried.id = given.id`;
}

/** For the params, as given and as checked, of the row of "DagRun" that is called `run`. */
export const CARRIED_BY_PARAMS = carriedWhere(Prisma.sql`
  carried.id = concat_ws(' ', 'params', run."dagId", run."runId") OR (carried."runKey" = run.key AND carried."taskId" = '')`);

export async function readCarriedByParams({ prisma, keyring }: SealingContext, runKey: string): Promise<string[]> {
  const [row] = await prisma.$queryRaw<{ carried: Carried }[]>`
    SELECT ${CARRIED_BY_PARAMS} AS carried FROM "DagRun" AS run WHERE key = ${runKey}::uuid`;
  return openCarried(keyring, row?.carried ?? []);
}

function paramsRowId({ dagId, runId }: RunName): string {
  return `params ${dagId} ${runId}`;
}
