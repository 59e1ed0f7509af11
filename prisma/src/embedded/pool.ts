import type { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { PUBLIC_SCHEMA } from "../installation-schema.ts";
import { reportLosses, type Store } from "../store.ts";
import { SharedSession } from "./session.ts";

/**
 * A real `pg.Pool` over one PGlite, which Prisma and BullMQ take unchanged. Its clients share a session, and with it
 * any setting, temporary table or lock that outlives a transaction. `start` is called again after a crash.
 */
export async function openPglitePool(start: () => Promise<PGlite>, onError: (error: Error) => void): Promise<Store> {
  const session = new SharedSession(await start(), start);
  const pool = reportLosses(
    new pg.Pool({
      stream: () => session.createSocket(),
      // Stated, so that PGSSLMODE and the like in the environment have no say.
      ssl: false,
      sslnegotiation: "postgres",
      user: "postgres",
      // A client costs nothing here.
      max: 100,
      idleTimeoutMillis: 0,
    }),
    onError,
  );
  return {
    pool,
    schema: PUBLIC_SCHEMA,
    listeners: async () => pool,
    close: () => pool.end().then(() => session.close()),
  };
}
