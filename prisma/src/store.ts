import type pg from "pg";
import type { Schema } from "./installation-schema.ts";

/** A running PostgreSQL, embedded or not, before it is known to hold Zonda's tables. */
export interface Store {
  /** Its clients may be a pooler's, so nothing that they set or hold may outlast a transaction. */
  pool: pg.Pool;
  schema: Schema;
  /** What the user should be told at start. */
  warning?: string;
  /** Clients that keep their session, and so can LISTEN. Rejects, with advice, if there can be none. */
  listeners(this: void): Promise<pg.Pool>;
  close(this: void): Promise<void>;
}

/** Has a pool report a lost connection, where an unheard `error` event would end the process. */
export function reportLosses(pool: pg.Pool, onError: (error: Error) => void): pg.Pool {
  pool.on("connect", (client) => {
    // A new error, because the pool attaches the whole client, settings and all, to the original.
    client.once("error", ({ message }) => onError(new Error(`Lost a connection to the database: ${message}`)));
    client.on("error", () => {});
  });
  pool.on("error", () => {});
  return pool;
}
