import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { expect } from "vitest";
import { postgresProgram, queryOnce, startPostgres, type TestServer } from "../support/servers.ts";
import { startStandby } from "../support/standby.ts";

/** A database that can go back in time under the processes that use it. */
export interface Restorable extends AsyncDisposable {
  url: string;
  /** Gives the function that takes it back to this moment. */
  backUp(this: void): Promise<() => Promise<void>>;
}

/** `pg_dump`, and `pg_restore` into the same database of the same running server, as docs/backups.md gives them. */
export async function dumped(): Promise<Restorable & { server: TestServer }> {
  const server = await startPostgres();
  const url = await server.createDatabase();
  const folder = await mkdtemp(join(tmpdir(), "zonda-dump-"));
  const file = join(folder, "zonda.dump");
  const run = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(postgresProgram(program), ["--dbname", url, ...args]);

  async function restore(): Promise<void> {
    await run("pg_restore", "--clean", "--if-exists", "--single-transaction", file).catch((error: Error) => {
      if (!error.message.includes("deadlock detected")) throw error;
      return restore();
    });
  }
  return {
    url,
    server,
    backUp: () => run("pg_dump", "--format=custom", "--file", file).then(() => restore),
    [Symbol.asyncDispose]: () => server.stop().then(() => rm(folder, { recursive: true })),
  };
}

/** A standby that stops receiving, and later takes over the primary's address. */
export async function replicated(): Promise<Restorable> {
  let primary = await startPostgres();
  const url = new URL(await primary.createDatabase());
  const address = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: Number(new URL(primary.url).port), noDelay: true });
    pipeline(client, server, client, () => {});
  });
  await once(address.listen(0, "127.0.0.1"), "listening");
  url.port = String((address.address() as AddressInfo).port);
  const servers = [primary];

  async function backUp(): Promise<() => Promise<void>> {
    const standby = await startStandby(primary);
    servers.push(standby);
    await standby.caughtUp();
    await queryOnce(standby.url, "ALTER SYSTEM SET primary_conninfo = ''");
    await queryOnce(standby.url, "SELECT pg_reload_conf()");
    await expect
      .poll(() => queryOnce(standby.url, "SELECT FROM pg_stat_wal_receiver"), { timeout: 30_000 })
      .toEqual([]);
    return async () => {
      await standby.promote();
      const old = primary;
      primary = standby;
      await old.stop();
    };
  }
  return {
    url: url.href,
    backUp,
    async [Symbol.asyncDispose]() {
      await Promise.all(servers.map((server) => server.stop()));
      await once(address.close(), "close");
    },
  };
}
