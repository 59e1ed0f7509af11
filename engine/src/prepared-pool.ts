import type { PgPool } from "bullmq";
import type pg from "pg";

/** BullMQ has its statements parsed and planned at every call, which takes far longer than running them. */
export function preparingPool(pool: pg.Pool): PgPool {
  const names = new Map<string, string>();
  const query = (text: string, values?: unknown[]): Promise<pg.QueryResult> => {
    const name = names.get(text) ?? `bullmq_${names.size}`;
    names.set(text, name);
    return pool.query({ name, text, values });
  };
  // Each queue, and each consumer of one, listens for the pool's errors.
  pool.setMaxListeners(0);
  return new Proxy(pool, { get: (_, key): unknown => (key === "query" ? query : Reflect.get(pool, key)) });
}
