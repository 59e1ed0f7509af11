import type { Transaction } from "@zonda/prisma/database";

/** Whether none of these executions has been stopped or given up. None can be, until the transaction ends. */
export async function lockIfCurrent(tx: Transaction, executionIds: ReadonlySet<string>): Promise<boolean> {
  if (executionIds.size === 0) return true;
  const current = await tx.$queryRaw<unknown[]>`
    SELECT id FROM "Execution" WHERE id = ANY(${[...executionIds]}::text[]) AND NOT stopping FOR SHARE`;
  return current.length === executionIds.size;
}
