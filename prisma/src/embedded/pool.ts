import type { PGlite } from "@electric-sql/pglite";
import type pg from "pg";
import { createPool } from "../store.ts";
import { SharedSession } from "./session.ts";

/**
 * A real `pg.Pool` over one PGlite, which Prisma and BullMQ take unchanged. Its clients share a session, and with it
 * any setting, temporary table or lock that outlives a transaction.
 */
export function createPglitePool(pglite: PGlite, onError: (error: Error) => void): pg.Pool {
  const session = new SharedSession(pglite);
  return createPool(
    {
      stream: () => session.createSocket(),
      // Stated, so that PGSSLMODE and its kin in the environment have no say.
      ssl: false,
      sslnegotiation: "postgres",
      user: "postgres",
      // A client costs nothing here.
      max: 100,
      idleTimeoutMillis: 0,
    },
    onError,
  );
}
