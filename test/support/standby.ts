import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import {
  postgresFolder,
  postgresProgram,
  queryOnce,
  servePostgres,
  type TestPostgres,
  type TestServer,
} from "./servers.ts";

export interface TestStandby extends TestPostgres {
  /** Turns a URL of the primary into that of the same database here. */
  urlFor(this: void, url: string): string;
  /** Resolves once it has replayed all that the primary has written so far. */
  caughtUp(this: void): Promise<void>;
  /** Resolves once it takes writes. The old primary is the caller's to stop. */
  promote(this: void): Promise<void>;
}

/** A streaming standby. If it is synchronous, the primary commits nothing without it, even after it has stopped. */
export async function startStandby(
  primary: Pick<TestServer, "url">,
  { synchronous = false }: { synchronous?: boolean } = {},
): Promise<TestStandby> {
  const { folder, account } = await postgresFolder();
  await promisify(execFile)(
    postgresProgram("pg_basebackup"),
    ["--dbname", primary.url, "--pgdata", folder, "--write-recovery-conf", "--checkpoint=fast", "--no-sync"],
    { cwd: folder, ...account },
  );
  const standby = await servePostgres({ folder, account });
  if (synchronous) await requireStandbys(primary.url, "*");
  const state = synchronous ? "sync" : "async";
  await until(primary.url, `EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = '${state}')`);

  return {
    ...standby,
    urlFor: (url) => Object.assign(new URL(url), { host: new URL(standby.url).host }).href,
    async caughtUp() {
      const [written] = await queryOnce<{ lsn: string }>(primary.url, "SELECT pg_current_wal_lsn() AS lsn");
      await until(standby.url, `pg_last_wal_replay_lsn() >= '${written?.lsn}'`);
    },
    async promote() {
      // The copy of a primary that had a synchronous standby would wait for one of its own.
      await requireStandbys(standby.url, "");
      await queryOnce(standby.url, "SELECT pg_promote()");
    },
  };
}

async function requireStandbys(url: string, names: string): Promise<void> {
  await queryOnce(url, `ALTER SYSTEM SET synchronous_standby_names = '${names}'`);
  await queryOnce(url, "SELECT pg_reload_conf()");
}

/** PostgreSQL signals none of these changes. */
async function until(url: string, condition: string): Promise<void> {
  while ((await queryOnce(url, `SELECT WHERE ${condition}`)).length === 0) await sleep(25);
}
