import { Prisma, type Transaction } from "@zonda/prisma/database";

const { sql } = Prisma;

/**
 * Which transactions had ended at some moment, from pg_current_snapshot(): those below the first id, less the others.
 * Transactions do not commit in the order of their ids, so one number would either miss runs or repeat them.
 */
export type Moment = [next: string, ...open: string[]];

export const isId = (value: unknown): value is string => typeof value === "string" && /^\d{1,18}$/.test(value);
export const isMoment = (value: unknown): value is Moment =>
  Array.isArray(value) && value.length > 0 && value.every(isId);

export async function readMoment(client: Transaction): Promise<Moment> {
  const [row] = await client.$queryRaw<{ next: string; open: string[] }[]>`
    SELECT pg_snapshot_xmax(now)::text AS next, array(SELECT pg_snapshot_xip(now)::text) AS open
    FROM pg_current_snapshot() AS now`;
  return [row?.next ?? "0", ...(row?.open ?? [])];
}

/** A moment in the future is from another database, or from before this one was restored. */
export function isAhead([next]: Moment, now: Moment): boolean {
  return BigInt(next) > BigInt(now[0]);
}

/** The oldest transaction that can be news. Starting there keeps the index from being read from its beginning. */
export function oldestNews(had: Moment): string {
  return had.reduce((a, b) => (BigInt(a) < BigInt(b) ? a : b));
}

/** Holds of the runs that were made, or last changed state, between the two. */
export function changedBetween(had: Moment, until: Moment): Prisma.Sql {
  const since = ([next, ...open]: Moment): Prisma.Sql =>
    sql`("changedIn" >= ${next}::bigint OR "changedIn" = ANY(${open}::bigint[]))`;
  return sql`${since(had)} AND NOT ${since(until)}`;
}
