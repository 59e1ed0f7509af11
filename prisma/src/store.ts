import pg from "pg";

/** A running PostgreSQL, embedded or not, before it is known to hold Zonda's tables. */
export interface Store {
  pool: pg.Pool;
  close(this: void): Promise<void>;
}

/** BullMQ's statements name its tables without their schema. */
export const searchPath = "public,bullmq";

/** A pool that reports a lost connection, where an unheard `error` event would end the process. */
export function createPool(config: pg.PoolConfig, onError: (error: Error) => void): pg.Pool {
  const pool = new pg.Pool(config);
  pool.on("connect", (client) => {
    // A new error, because the pool attaches the whole client, settings and all, to the original.
    client.once("error", ({ message }) => onError(new Error(`Lost a connection to the database: ${message}`)));
    client.on("error", () => {});
  });
  pool.on("error", () => {});
  return pool;
}
