import { readFileSync } from "node:fs";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { exportInstallation, importInstallation } from "@zonda/engine/archive";
import { openArchive } from "@zonda/prisma/archive-format";
import { openDatabase, openStore } from "@zonda/prisma/database";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { lockAdmission } from "../../engine/src/database/locks.ts";
import { CHECKOUT } from "../support/cli.ts";
import { startPgBouncer } from "../support/pgbouncer.ts";
import { queryOnce, startPostgres } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";
import { startStandby } from "../support/standby.ts";

const postgres = await startPostgres();
const pooler = await startPgBouncer(postgres, { users: ["zonda"], settings: { default_pool_size: 3 } });
afterAll(() => Promise.all([pooler.stop(), postgres.stop()]));

/** Wide enough for the queue to add its jobs in bulk. */
const WIDE = `const all = Array.from({ length: 15 }, (_, n) => d.task("t" + n, () => n)); d.task("end", { after: all }, () => 1);`;

async function expectToRun(stack) {
  expect((await stack.run("wide")).state).toBe("success");
}

const withHosts = (url, ...others) =>
  url.replace(new URL(url).host, [...others, url].map((each) => new URL(each).host).join());

test("behind a pooler, a role with only the documented privileges runs, exports and imports", async () => {
  const admin = postgres.url.replace(/postgres$/, "app");
  await queryOnce(postgres.url, "CREATE DATABASE app");
  await queryOnce(admin, "REVOKE ALL ON DATABASE app FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC");
  const [, grants] = /```sql\n(CREATE ROLE[^`]+)```/.exec(readFileSync(join(CHECKOUT, "docs/postgresql.md"), "utf8"));
  await queryOnce(admin, grants);
  await queryOnce(admin, "CREATE SCHEMA copy AUTHORIZATION zonda; CREATE SCHEMA copy_bullmq AUTHORIZATION zonda");
  await queryOnce(admin, "ALTER ROLE zonda SET DateStyle = SQL; ALTER ROLE zonda SET search_path = nowhere");
  const directUrl = admin.replace("postgres@", "zonda@");
  const databaseUrl = pooler.through(directUrl);

  // With no sweep to fall back on, each job must be announced.
  await using stack = await Stack.start({ databaseUrl, directUrl, poolSize: 2, timing: { sweepMs: 600_000 } });
  await stack.define("wide", "{}", WIDE);
  await expectToRun(stack);
  expect(stack.database.pool.totalCount).toBeLessThanOrEqual(2);

  const file = join(stack.root, "export");
  expect(await exportInstallation(stack.database.pool, file)).toMatchObject({ foreign: [], rows: { DagRun: 1 } });
  const { pool, close } = await openStore({ url: `${databaseUrl}?schema=copy` }, () => {});
  await importInstallation(pool, await openArchive(file)).finally(close);
  await using copy = await openDatabase({ url: `${databaseUrl}?schema=copy` });
  expect(await copy.prisma.dagRun.findMany()).toMatchObject([{ dagId: "wide", state: "success" }]);
});

test("two installations in one database share no lock, hint or job", async () => {
  const url = await postgres.createDatabase();
  const start = (schema) =>
    Stack.start({ databaseUrl: `${url}?schema=${schema}`, worker: false, loops: false, timing: { sweepMs: 600_000 } });
  await using one = await start("public");
  await using other = await start("other");
  await one.engine.prisma.$transaction(async (tx) => {
    await lockAdmission(tx);
    await other.engine.prisma.$transaction(lockAdmission);
  });

  const done = new AbortController();
  const [ours, theirs] = ["ours", "theirs"].map((topic) => one.engine.bus.wakeUps([topic], done.signal));
  await Promise.all([ours.next(), theirs.next()]);
  const heard = Promise.race([theirs.next().then(() => "theirs"), ours.next().then(() => "ours")]);
  const [speaker, stranger] = [await one.addEngine(), await other.addEngine()];
  stranger.bus.announce("theirs");
  await stranger.bus.close();
  speaker.bus.announce("ours");
  expect(await heard).toBe("ours");
  done.abort();

  const job = (id) => ({ id, call: "body", runKey: "run", queue: "default", priority: 0 });
  const delivered = [];
  const consumer = await one.engine.queue.consume(
    "default",
    1,
    async ({ executionId }) => void delivered.push(executionId),
  );
  await other.engine.queue.send([job("theirs")]);
  await one.engine.queue.send([job("ours")]);
  await expect.poll(() => delivered).toEqual(["ours"]);
  await consumer.close();
  expect(await other.engine.queue.has(job("theirs"))).toBe(true);
});

test("work follows the host that takes writes, when the old one stays up and turns read-only", async () => {
  await using primary = await startPostgres();
  const url = await primary.createDatabase();
  await using standby = await startStandby(primary);
  await expect(openDatabase({ url: standby.urlFor(url) })).rejects.toThrow(/^Cannot connect.*read-only/);

  await using stack = await Stack.start({ databaseUrl: withHosts(url, standby.url) });
  await stack.define("wide", "{}", WIDE);
  await expectToRun(stack);

  // Its sessions stay open, and find out only when they write.
  await queryOnce(primary.url, "ALTER SYSTEM SET default_transaction_read_only = on");
  await queryOnce(primary.url, "SELECT pg_reload_conf()");
  const write = () => stack.database.pool.query(`DELETE FROM "Setting" WHERE false`).then(() => "written", String);
  await expect.poll(write).toMatch(/read-only.* \| .*read-only/);
  await standby.caughtUp();
  await standby.promote();
  await expect.poll(write).toBe("written");

  await expectToRun(stack);
  const runsAt = async (at) => (await queryOnce(at, `SELECT FROM zonda."DagRun"`)).length;
  expect([await runsAt(url), await runsAt(standby.urlFor(url))]).toEqual([1, 2]);
  const left = () => queryOnce(url, "SELECT query FROM pg_stat_activity WHERE application_name = 'zonda'");
  await expect.poll(left).toEqual([]);
});

test("a pooler's connections are dropped when the sessions behind it turn read-only", async () => {
  await using primary = await startPostgres();
  await using itsPooler = await startPgBouncer(primary);
  const url = await primary.createDatabase();
  await openDatabase({ url }).then((made) => made.close());
  await using standby = await startStandby(primary);
  await using database = await openDatabase({ url: withHosts(standby.urlFor(url), itsPooler.url) });
  const write = () => database.prisma.$transaction((tx) => tx.setting.deleteMany()).then(() => "written", String);
  expect(await write()).toBe("written");
  await standby.promote();
  await queryOnce(primary.url, "ALTER SYSTEM SET default_transaction_read_only = on");
  await queryOnce(primary.url, "SELECT pg_reload_conf()");
  await expect.poll(write).toContain("read-only");
  await expect.poll(write).toBe("written");
});

test("a host that never answers is given up after connect_timeout, once", async () => {
  let calls = 0;
  const mute = createServer((socket) => void (calls++, socket.on("error", () => {}).resume())).listen(0, "127.0.0.1");
  onTestFinished(() => void mute.close());
  await once(mute, "listening");
  const url = withHosts(await postgres.createDatabase(), `postgres://127.0.0.1:${mute.address().port}`);
  await using database = await openDatabase({ url: `${url}?connect_timeout=2` });
  await Promise.all(Array.from({ length: 5 }, () => database.prisma.dag.count()));
  expect(calls).toBe(1);
});
