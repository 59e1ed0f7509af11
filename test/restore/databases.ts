import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { promisify } from "node:util";
import { expect } from "vitest";
import { CHECKOUT } from "../support/cli.ts";
import { postgresProgram, queryOnce, startPostgres, type TestServer } from "../support/servers.ts";
import { startStandby } from "../support/standby.ts";

/** A database that can go back in time under the processes that use it. */
export interface Restorable extends AsyncDisposable {
  url: string;
  /** Gives the function that takes it back to this moment. */
  backUp(this: void): Promise<() => Promise<void>>;
}

const page = (name: string): Promise<string> => readFile(join(CHECKOUT, "docs", name), "utf8");

/**
 * `pg_dump`, and `pg_restore` into the same database of the same running server, with the commands of docs/backups.md.
 * The role has only the documented privileges, and the database also holds a table that is not Zonda's.
 */
export async function dumped(): Promise<Restorable & { server: TestServer }> {
  const server = await startPostgres();
  const admin = server.url.replace(/postgres$/, "app");
  const url = admin.replace("postgres@", "zonda@");
  await queryOnce(server.url, "CREATE DATABASE app");
  await queryOnce(admin, "REVOKE ALL ON DATABASE app FROM PUBLIC; CREATE TABLE public.customers ()");
  await queryOnce(admin, /CREATE ROLE[^`]+/.exec(await page("postgresql.md"))?.[0] ?? "");
  const folder = await mkdtemp(join(tmpdir(), "zonda-dump-"));

  async function run(program: string): Promise<void> {
    const documented = new RegExp(`${program} (--.+)`).exec(await page("backups.md"))?.[1] ?? "";
    const args = documented.replace(/postgres:\S+/, url).split(" ");
    await promisify(execFile)(postgresProgram(program), args, { cwd: folder });
  }

  async function restore(): Promise<void> {
    await run("pg_restore").catch((error: Error) => {
      if (!error.message.includes("deadlock detected")) throw error;
      return restore();
    });
  }
  return {
    url,
    server,
    backUp: () => run("pg_dump").then(() => restore),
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
