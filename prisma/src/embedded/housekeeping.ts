import type pg from "pg";

export const housekeepingInterval = 10_000;

// Autovacuum's own thresholds. Every name comes back quoted.
const tablesDue = `
  SELECT relid::regclass::text AS name, n_dead_tup > 50 + 0.2 * n_live_tup AS vacuum
  FROM pg_stat_all_tables
  WHERE n_dead_tup > 50 + 0.2 * n_live_tup OR (schemaname <> 'pg_toast' AND n_mod_since_analyze > 50 + 0.1 * n_live_tup)`;

const checkpointDue = `
  SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > pg_size_bytes('32 MB')`;

/**
 * Does the work of PostgreSQL's checkpointer and autovacuum, which PGlite lacks. It goes through the pool, and so waits
 * its turn between transactions. Returns the function that stops it.
 */
export function startHousekeeping(pool: pg.Pool, onError: (error: Error) => void): () => Promise<void> {
  let round: Promise<void> | undefined;
  const timer = setInterval(() => {
    round ??= runHousekeeping(pool)
      .catch((cause: Error) => onError(new Error(`Database housekeeping failed: ${cause.message}`, { cause })))
      .finally(() => {
        round = undefined;
      });
  }, housekeepingInterval).unref();
  return async () => {
    clearInterval(timer);
    await round;
  };
}

export async function runHousekeeping(pool: pg.Pool): Promise<void> {
  await pool.query("SELECT pg_stat_force_next_flush()");
  const { rows } = await pool.query<{ name: string; vacuum: boolean }>(tablesDue);
  // A table at a time, so that other queries get their turn.
  for (const { name, vacuum } of rows) await pool.query(`${vacuum ? "VACUUM " : ""}ANALYZE ${name}`);
  if ((await pool.query(checkpointDue)).rowCount) await pool.query("CHECKPOINT");
}
