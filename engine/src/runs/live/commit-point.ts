import { Prisma, type Transaction } from "@zonda/prisma/database";
import { HISTORY, requireHistory } from "../../database/history.ts";

const { sql } = Prisma;

/**
 * Which transactions had ended at some time, from pg_current_snapshot(): those below the first id, less the others.
 * Transactions do not commit in the order of their ids, so one number would either miss runs or repeat them.
 */
export type CommitPoint = [next: string, ...open: string[]];

export const isTransactionId = (value: unknown): value is string =>
  typeof value === "string" && /^\d{1,18}$/.test(value);
export const isCommitPoint = (value: unknown): value is CommitPoint =>
  Array.isArray(value) && value.length > 0 && value.every(isTransactionId);

/** With the history of the database, outside which its ids mean nothing. */
export async function readCommitPoint(client: Transaction): Promise<{ point: CommitPoint; history: string }> {
  const [{ next, open, history }] = await client.$queryRaw<[{ next: string; open: string[]; history: string | null }]>`
    SELECT pg_snapshot_xmax(now)::text AS next, array(SELECT pg_snapshot_xip(now)::text) AS open, ${HISTORY} AS history
    FROM pg_current_snapshot() AS now`;
  return { point: [next, ...open], history: requireHistory(history) };
}

/** A point in the future is from another database, or from before this one was restored. */
export function isAhead([next]: CommitPoint, now: CommitPoint): boolean {
  return BigInt(next) > BigInt(now[0]);
}

/** The oldest transaction that the client may not have seen. Starting there keeps the index from being read from its beginning. */
export function oldestUnseen(had: CommitPoint): string {
  return had.reduce((a, b) => (BigInt(a) < BigInt(b) ? a : b));
}

/** Holds of the runs that were made, or last changed state, between the two. */
export function changedBetween(had: CommitPoint, until: CommitPoint): Prisma.Sql {
  const since = ([next, ...open]: CommitPoint): Prisma.Sql =>
    sql`("changedIn" >= ${next}::bigint OR "changedIn" = ANY(${open}::bigint[]))`;
  return sql`${since(had)} AND NOT ${since(until)}`;
}
