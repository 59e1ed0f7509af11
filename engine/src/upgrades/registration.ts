import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { MANIFEST_FORMAT } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import type { Database } from "@zonda/prisma/database";
import { readHistory, readMigrations, UnusableDatabaseError } from "@zonda/prisma/migrations";
import type { Logger } from "pino";
import { refuseNewerFormat } from "./formats.ts";

/** It is renewed once a lease. */
const HELD_FOR_LEASES = 3;

export interface Registration {
  /** Aborts if the database has moved on without this process, as it can while that is cut off or frozen. */
  outdated: AbortSignal;
  end(this: void): Promise<void>;
}

/** Records what this process understands, for as long as it runs. Refuses if the database already needs more. */
export async function registerProcess(database: Database, leaseMs: number, log: Logger): Promise<Registration> {
  const { prisma, pool, embedded } = database;
  const [outdated, ending] = [new AbortController(), new AbortController()];
  if (embedded) {
    await refuseNewerFormat(prisma);
    return { outdated: outdated.signal, end: () => Promise.resolve() };
  }
  const migrations = await readMigrations();
  const [id, name] = [randomUUID(), `${hostname()} (pid ${process.pid})`];

  /** The row comes before the checks, so that whoever moves the database on either sees it or is seen. */
  async function renew(): Promise<void> {
    await prisma.$executeRaw`
      INSERT INTO "Process" (id, name, format, migration, "heldUntil")
      VALUES (${id}, ${name}, ${MANIFEST_FORMAT}, ${migrations.at(-1)?.name},
        now() + ${leaseMs * HELD_FOR_LEASES}::int * interval '1 ms')
      ON CONFLICT (id) DO UPDATE SET "heldUntil" = excluded."heldUntil"`;
    await refuseNewerFormat(prisma);
    await readHistory(pool, migrations);
  }

  /** With those that were killed. If it fails, the row runs out. */
  async function remove(): Promise<void> {
    await prisma.$executeRaw`DELETE FROM "Process" WHERE id = ${id} OR "heldUntil" < now()`.catch((err: unknown) =>
      log.debug({ err }, "The process's record was not removed."),
    );
  }

  async function keepRenewing(): Promise<void> {
    while (await sleep(leaseMs, true, { signal: ending.signal, ref: false }).catch(() => false)) {
      try {
        await renew();
      } catch (err) {
        if (err instanceof Refusal || err instanceof UnusableDatabaseError) {
          log.error({ err }, "This process is too old for the database, and will shut down.");
          return outdated.abort(err);
        }
        log.debug({ err }, "The process's record was not renewed.");
      }
    }
  }

  await renew().catch(async (error: unknown) => {
    await remove();
    throw error;
  });
  const renewing = keepRenewing();
  return {
    outdated: outdated.signal,
    async end() {
      ending.abort();
      await renewing;
      await remove();
    },
  };
}
