import { Prisma, type Worker } from "@zonda/prisma/database";
import { Listing } from "./listing.ts";

export type WorkerRow = Omit<Worker, "keyIds" | "usesRedis" | "leaseUntil"> & { alive: boolean; busy: number };

/** Without the lease's end, which moves all the time. */
export const WORKER_ROWS = Prisma.sql`
  SELECT id, host, queues, concurrency, "startedAt", "leaseUntil" > now() AS alive, coalesce(busy, 0) AS busy
  FROM "Worker" LEFT JOIN (SELECT worker AS id, count(*)::int AS busy FROM "Execution" GROUP BY worker) AS held USING (id)`;

export const workers = new Listing<WorkerRow>({
  table: WORKER_ROWS,
  order: [
    ["host", "text"],
    ["id", "text"],
  ],
});
