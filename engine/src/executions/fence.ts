import type { Transaction } from "@zonda/prisma/database";

/** An execution, and the worker that believes it holds it. After a restore, another may. */
export interface Holder {
  executionId: string;
  worker: string;
}

/** Whether none of these executions has been stopped or given up. None can be, until the transaction ends. */
export async function lockIfCurrent(tx: Transaction, holders: readonly Holder[]): Promise<boolean> {
  if (holders.length === 0) return true;
  const current = await tx.$queryRaw<{ id: string; worker: string | null }[]>`
    SELECT id, worker FROM "Execution"
    WHERE id = ANY(${holders.map(({ executionId }) => executionId)}::text[]) AND NOT stopping FOR SHARE`;
  const workers = new Map(current.map(({ id, worker }) => [id, worker]));
  return holders.every(({ executionId, worker }) => workers.get(executionId) === worker);
}
