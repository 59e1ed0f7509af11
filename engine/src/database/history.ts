import { Prisma, type Transaction } from "@zonda/prisma/database";

/**
 * Names a stretch of the database's life in which it only went forward. Revisions and transaction ids can be compared only
 * within one, so whatever is remembered by them is kept with this name, and checked in the statement that relies on it.
 *
 * A standby or a copy of the files is another running server. A dump is restored into another database or table, or at
 * the least writes every row again, the first migration's among them. A plain restart changes the name too, so nothing
 * dearer than a read may follow from a change. It is null while the restored rows can't be seen yet.
 */
export const HISTORY_SQL = `(SELECT left(md5(concat_ws(' ',
  extract(epoch FROM pg_postmaster_start_time()),
  (SELECT oid FROM pg_database WHERE datname = current_database()),
  pg_relation_filenode('"DagRun"')
) || ' ' || (SELECT xmin::text FROM _zonda_migrations ORDER BY name LIMIT 1)), 16))`;

export const HISTORY = Prisma.raw(HISTORY_SQL);

export async function readHistory(client: Transaction): Promise<string> {
  const [{ history }] = await client.$queryRaw<[{ history: string | null }]>`SELECT ${HISTORY} AS history`;
  return requireHistory(history);
}

/** A transaction that began during a restore finds the new tables empty, and must not take that for the truth. */
export function requireHistory(history: string | null): string {
  if (history === null) throw new Error("The database is being restored.");
  return history;
}
