import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { FolderInUseError, openDatabase } from "../database.ts";
import { housekeepingInterval } from "./housekeeping.ts";

function temporaryFolder() {
  const folder = fs.mkdtempSync(join(tmpdir(), "zonda données "));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

function startWriter(folder) {
  const script = fileURLToPath(new URL("fixtures/writer.ts", import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", script, folder], { stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const acknowledged = [];
  createInterface(child.stdout).on("line", (line) => acknowledged.push(Number(line)));
  async function kill() {
    child.kill("SIGKILL");
    await closed;
  }
  const committed = (count) => expect.poll(() => acknowledged.length).toBeGreaterThanOrEqual(count);
  return { acknowledged, committed, kill, [Symbol.asyncDispose]: kill };
}

test("a new folder starts from the migrated template, and keeps what is written", async () => {
  const folder = join(temporaryFolder(), "not", "yet");
  const started = new Date();
  {
    await using database = await openDatabase({ folder });
    expect(database.embedded).toBe(true);
    const { rows } = await database.pool.query("SELECT max(applied_at) AS at FROM _zonda_migrations");
    expect(rows[0].at.getTime()).toBeLessThan(started.getTime());
    await database.pool.query("CREATE TABLE note AS SELECT 'é😀' AS text");
    await expect(openDatabase({ folder })).rejects.toThrow(FolderInUseError);
  }
  await using database = await openDatabase({ folder });
  expect(await database.prisma.$queryRaw`SELECT text FROM note`).toEqual([{ text: "é😀" }]);
  const { rows } = await database.pool.query(
    "SELECT current_setting('search_path') AS path, current_setting('TimeZone') AS zone",
  );
  expect(rows).toEqual([{ path: "public,bullmq", zone: "UTC" }]);
});

test("a second process is refused, and kill -9 loses no commit and leaves no lock", async () => {
  const folder = temporaryFolder();
  let last = 0;
  for (const commits of [1, 25, 60]) {
    await using writer = startWriter(folder);
    await writer.committed(commits);
    await expect(openDatabase({ folder })).rejects.toThrow(`Another \`zonda dev\` uses this folder: ${folder}`);
    await writer.kill();
    expect(writer.acknowledged[0]).toBeGreaterThan(last);
    last = writer.acknowledged.at(-1);
  }
  await using database = await openDatabase({ folder });
  const { rows } = await database.pool.query("SELECT count(*)::int AS halves, max(n) AS pairs FROM pair");
  expect(rows[0].pairs).toBeGreaterThanOrEqual(last);
  expect(rows[0].halves).toBe(2 * rows[0].pairs);
});

test("a kill during the first start leaves a folder that opens", async () => {
  const folder = temporaryFolder();
  await using writer = startWriter(folder);
  // Under either name, so that a look that comes late does not wait for ever.
  const isBegun = () => ["pglite.new", "pglite"].some((name) => fs.existsSync(join(folder, name, "base")));
  await expect.poll(isBegun, { interval: 1 }).toBe(true);
  await writer.kill();

  await using database = await openDatabase({ folder });
  expect(await database.prisma.dag.count()).toBe(0);
  expect(fs.readdirSync(folder).toSorted()).toEqual(["pglite", "pglite.lock"]);
});

test("a commit is acknowledged only after its log is flushed to disk", async () => {
  const folder = temporaryFolder();
  await using database = await openDatabase({ folder });
  const flushed = [];
  const { fsyncSync } = fs;
  using _spy = vi.spyOn(fs, "fsyncSync").mockImplementation((file) => {
    flushed.push(fs.fstatSync(file).ino);
    fsyncSync(file);
  });

  await database.pool.query("CREATE TABLE note (text text)");

  const { rows } = await database.pool.query("SELECT pg_walfile_name(pg_current_wal_flush_lsn()) AS name");
  expect(flushed).toContain(fs.statSync(join(folder, "pglite", "pg_wal", rows[0].name)).ino);
});

test("housekeeping vacuums, analyses and checkpoints, and waits for an open transaction", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const errors = [];
  await using database = await openDatabase({ folder: temporaryFolder() }, { onError: (error) => errors.push(error) });
  const one = async (sql) => (await database.pool.query(sql)).rows[0];
  const checkpoint = () => one("SELECT redo_lsn FROM pg_control_checkpoint()");
  const before = await checkpoint();
  await database.pool.query(`CREATE TABLE "Churn" AS SELECT n, repeat('x', 1000) FROM generate_series(1, 40000) n`);

  await database.prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`DELETE FROM "Churn" WHERE n > 1000`;
    vi.advanceTimersByTime(housekeepingInterval);
    await transaction.$executeRaw`DELETE FROM "Churn" WHERE n > 100`;
  });

  await expect.poll(checkpoint).not.toEqual(before);
  expect(
    await one(`SELECT reltuples, pg_relation_size(oid) < 1e6 AS shrunk FROM pg_class WHERE relname = 'Churn'`),
  ).toEqual({ reltuples: 100, shrunk: true });
  expect(await one(`SELECT count(*)::int FROM pg_stats WHERE tablename = 'Churn'`)).toEqual({ count: 2 });
  expect(errors).toEqual([]);
});

test("a full disk fails the commit with its reason, and the database recovers", async () => {
  await using database = await openDatabase({ folder: temporaryFolder() });
  await database.pool.query("CREATE TABLE note AS SELECT 'kept' AS text");
  {
    using _spy = vi.spyOn(fs, "fsyncSync").mockImplementation(() => {
      throw Object.assign(new Error("full"), { code: "ENOSPC" });
    });
    await expect(database.pool.query("INSERT INTO note VALUES ($1)", ["unsure"])).rejects.toThrow("No space left");
    await expect(database.pool.query("SELECT 1")).rejects.toThrow(/Cannot open the embedded.*No space left/);
  }
  await expect
    .poll(async () => (await database.pool.query("SELECT text FROM note")).rows)
    .toContainEqual({ text: "kept" });
  expect(process.exitCode).toBeUndefined();
});

test("a statement that overflows the stack commits none of its rows, and the database recovers", async () => {
  const errors = [];
  await using database = await openDatabase({ folder: temporaryFolder() }, { onError: (error) => errors.push(error) });
  const { prisma } = database;
  const insert = (texts) => prisma.$executeRaw`INSERT INTO note SELECT unnest(${texts}::text[])::json`;
  await prisma.$executeRaw`CREATE TABLE note (body json)`;
  await insert(["1"]);

  await expect(insert(["2", "[".repeat(200_000)])).rejects.toThrow("The embedded database crashed");

  await insert(["3"]);
  expect(await prisma.$queryRaw`SELECT body FROM note`).toEqual([{ body: 1 }, { body: 3 }]);
  expect(String(errors[0])).toContain("The embedded database crashed");
});

test("a folder of another PostgreSQL version is refused with the reason, and left as it was", async () => {
  const folder = temporaryFolder();
  await (await openDatabase({ folder })).close();
  const versionFile = join(folder, "pglite", "PG_VERSION");
  const version = fs.readFileSync(versionFile);

  fs.writeFileSync(versionFile, "17\n");
  await expect(openDatabase({ folder })).rejects.toThrow(/Cannot open the embedded database in .*incompatible/);
  expect(process.exitCode).toBeUndefined();

  fs.writeFileSync(versionFile, version);
  await using database = await openDatabase({ folder });
  expect(await database.prisma.dag.count()).toBe(0);
});

test("PGlite is pinned, since one version cannot open another's folder", () => {
  expect(manifest.dependencies["@electric-sql/pglite"]).toMatch(/^\d+\.\d+\.\d+$/);
});
