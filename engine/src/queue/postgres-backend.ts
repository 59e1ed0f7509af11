import { createPostgresBackend, Queue, runMigrations, Worker } from "bullmq";
import type pg from "pg";
import type { QueueBackend } from "./backend.ts";
import { preparingPool } from "./prepared-pool.ts";

/** The pool stays its owner's to close. */
export async function postgresBackend(pool: pg.Pool, onError: (error: Error) => void): Promise<QueueBackend> {
  const client = await pool.connect();
  await runMigrations(client).finally(() => client.release());
  const connection = preparingPool(pool);
  return {
    isUnreachable: () => false,
    producer: (name, options) =>
      new Queue(name, { ...options, connection }, createPostgresBackend).on("error", onError),
    async consumer(name, process, options) {
      const worker = new Worker(name, process, { ...options, connection }, createPostgresBackend).on("error", onError);
      // It holds a client to listen with, for as long as it runs.
      pool.options.max++;
      let closed: Promise<void> | undefined;
      return {
        waitUntilReady: () => worker.waitUntilReady(),
        close: () => (closed ??= worker.close().finally(() => pool.options.max--)),
      };
    },
    close() {},
  };
}
