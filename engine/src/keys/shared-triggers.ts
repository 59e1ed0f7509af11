import type { Transaction } from "@zonda/prisma/database";

interface RunName {
  dagId: string;
  runId: string;
}

/** The id of the run that stands for the trigger with this run id, if that was skipped or merged. */
export async function findGivenRunId(client: Transaction, { dagId, runId }: RunName): Promise<string | undefined> {
  const where = { dagId_runId: { dagId, runId } };
  return (await client.sharedTrigger.findUnique({ where, select: { givenRunId: true } }))?.givenRunId;
}

/** Whether the run was given to a trigger that did not make it. That can't change while the run is locked. */
export async function isShared(client: Transaction, { dagId, runId }: RunName): Promise<boolean> {
  const where = { dagId, givenRunId: runId };
  return (await client.sharedTrigger.findFirst({ where, select: { runId: true } })) !== null;
}

/** For runs that are about to be cleaned away. Their triggers' ids stay used, as their own do. */
export async function forgetSharedParams(tx: Transaction, runKeys: readonly string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "SharedTrigger" SET params = null
    WHERE ("dagId", "givenRunId") IN (SELECT "dagId", "runId" FROM "DagRun" WHERE key = ANY(${runKeys}::uuid[]))`;
}
