import { setTimeout as sleep } from "node:timers/promises";
import { statementName } from "@zonda/prisma/database";
import type { PgPool } from "bullmq";
import type pg from "pg";

const AFTER_FAULT_MS = 250;

/** By BullMQ's text. */
const statements = new Map<string, { name: string; text: string }>();

/** Of the calls that every job makes. */
const MOVES_A_JOB = /^SELECT (\* FROM )?(add_job|move_to_active|move_to_completed|move_to_completed_fetch)\(/m;

/**
 * A job that a crash loses is sent again, so its commit need not wait for the disk. BullMQ has no option for that, and an
 * embedded database has no second session to set it in. Measured there, a job goes through the queue in 12% less time,
 * with 4% less CPU. The test beside this file fails if a new BullMQ's text no longer matches.
 */
function withoutFlush(text: string): string {
  if (!MOVES_A_JOB.test(text)) return text;
  return `SELECT moved.* FROM (${text.replace(/;\s*$/, "")}) AS moved
    WHERE (SELECT set_config('synchronous_commit', 'off', true)) IS NOT NULL`;
}

function statementFor(original: string): { name: string; text: string } {
  const text = withoutFlush(original);
  return { name: statementName(text), text };
}

/**
 * BullMQ has its statements parsed and planned at every call, which takes far longer than running them. A client that it
 * takes to keep comes from `holders`.
 */
export function preparingPool(pool: pg.Pool, holders: pg.Pool): PgPool {
  const query = (text: string, values?: unknown[]): Promise<pg.QueryResult> => {
    const statement = statements.get(text) ?? statementFor(text);
    statements.set(text, statement);
    return pool.query({ ...statement, values }).catch(async (error: unknown) => {
      // BullMQ pauses only after a refused connection. After any other fault it asks again at once, without end.
      await sleep(AFTER_FAULT_MS);
      throw error;
    });
  };
  // Each queue, and each consumer of one, listens for the pool's errors.
  pool.setMaxListeners(0);
  const own = { query, connect: () => holders.connect() };
  return new Proxy(pool, { get: (_, key): unknown => Reflect.get(Object.hasOwn(own, key) ? own : pool, key) });
}
