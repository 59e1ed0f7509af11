import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeEach, expect, test } from "vitest";
import { openPglitePool } from "../embedded/pool.ts";
import { type Migration, migrate, readMigrations } from "../migrations.ts";
import { exportArchive } from "./export.ts";
import { openArchive } from "./format.ts";
import { importArchive } from "./import.ts";

const first = {
  name: "0001",
  sql: `CREATE TYPE "Mood" AS ENUM ('calm');
    CREATE TABLE "Parent" (id int PRIMARY KEY, name text, mood "Mood", tags text[], raw json, bytes bytea, big bigint, at timestamptz);
    CREATE TABLE "Child" (parent int REFERENCES "Parent")`,
};
const second = {
  name: "0002",
  sql: `ALTER TABLE "Parent" RENAME name TO title; UPDATE "Parent" SET title = upper(title)`,
};

const folder = await mkdtemp(join(tmpdir(), "zonda archive-"));
const file = join(folder, "export");
const { pool, close } = await openPglitePool(() => PGlite.create(), console.error);
afterAll(() => close().then(() => rm(folder, { recursive: true })));

const rows = async (statement: string) => (await pool.query(statement)).rows;
const wipe = () => pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
const load = async (migrations: Migration[], path = file) =>
  importArchive(pool, migrations, await openArchive(path), async () => {});

beforeEach(async () => {
  await wipe();
  await migrate(pool, [first]);
  await pool.query(`INSERT INTO "Parent" (id, name) VALUES (1, 'one'); INSERT INTO "Child" VALUES (1)`);
  await exportArchive(pool, [first], file);
});

test("every value comes back as it was, in a file that only its owner can read", async () => {
  const odd = [
    'a\nb\r\u2028"\\ 😀',
    ["", "NULL", null, '{,"}'],
    '{"b": 1,\n"a": "\\u0000"}',
    Buffer.from([0, 255, 10]),
  ];
  await pool.query(
    `INSERT INTO "Parent" VALUES (2, $1, 'calm', $2, $3, $4, 9007199254740993, '2026-03-04 05:06:07.891234Z')`,
    odd,
  );
  await pool.query(
    `INSERT INTO "Parent" (id, name) SELECT n, repeat('é', CASE WHEN n < 6 THEN 1500000 ELSE 1 END) FROM generate_series(3, 6000) AS n`,
  );
  const digests = `SELECT md5(p::text) FROM "Parent" AS p ORDER BY id`;
  const before = await rows(digests);
  await exportArchive(pool, [first], file);
  await wipe();

  expect((await load([first])).rows).toEqual({ Parent: 6000, Child: 1 });
  expect(await rows(digests)).toEqual(before);
  await expect(pool.query(`INSERT INTO "Child" VALUES (0)`)).rejects.toThrow("foreign key");
  expect((await stat(file)).mode & 0o777).toBe(process.platform === "win32" ? 0o666 : 0o600);
  expect(await readdir(folder)).toEqual(["export"]);
});

test.each([
  ["new", []],
  ["migrated past it", [first, second]],
])("a later Zonda loads it at its own migration and goes on, in a database that is %s", async (_, applied) => {
  await wipe();
  await migrate(pool, applied);
  await load([first, second]);
  expect(await rows(`SELECT title FROM "Parent"`)).toEqual([{ title: "ONE" }]);
  await migrate(pool, [first, second]);
});

test("a failure at the very end leaves nothing behind", async () => {
  await wipe();
  await expect(load([first, { name: "0002", sql: "SELECT 1 / 0" }])).rejects.toThrow("migration 0002 failed");
  expect(await rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
});

test("a database with rows is refused, and keeps them", async () => {
  await expect(load([first])).rejects.toThrow('not empty: it has rows in "Child"');
  expect(await rows(`SELECT name FROM "Parent"`)).toEqual([{ name: "one" }]);
});

test("someone else's table is neither exported nor in the way", async () => {
  await pool.query("CREATE TABLE orders AS SELECT 7 AS id");
  expect(await exportArchive(pool, [first], file)).toEqual({ rows: { Parent: 1, Child: 1 }, foreign: ["orders"] });
  await pool.query(`TRUNCATE "Parent", "Child"`);
  await load([first]);
  expect(await rows("SELECT id FROM orders")).toEqual([{ id: 7 }]);
});

test("a file is refused wherever it is cut, and never loads wrongly whichever byte is changed", async () => {
  const [whole, bad] = [await readFile(file), join(folder, "bad")];
  for (let length = 0; length < whole.length; length++) {
    await writeFile(bad, whole.subarray(0, length));
    await expect(openArchive(bad)).rejects.toThrow("zonda db export");
  }
  // Gzip's own header, and the bits that pad its last block, hold none of the data.
  for (let at = 10; at < whole.length; at++) {
    await writeFile(bad, whole.with(at, (whole[at] ?? 0) ^ 1));
    const isOpened = await openArchive(bad).then(Boolean, () => false);
    expect(!isOpened || gunzipSync(await readFile(bad)).equals(gunzipSync(whole))).toBe(true);
  }
  await rm(bad);
});

test.each([
  ['["1"]\n', "", "does not hold the rows that it lists"],
  ['["1"]', '["2"]', "foreign key"],
  ['["1"]', '["x"]', 'The rows of "Child" did not load'],
  ['"Child","columns"', '"pg_class","columns"', 'table "pg_class" is not as its migration made it'],
  ['"zondaExport":1', '"zondaExport":2', "in format 2. Upgrade Zonda"],
  ['"0001"', '"0009"', "A newer Zonda made this export (at 0009)"],
  ['"checksum":"', '"checksum":"0', "Another build of Zonda made this export"],
])("with %j changed to %j, nothing is imported", async (from, to, message) => {
  await writeFile(
    file,
    gzipSync(
      gunzipSync(await readFile(file))
        .toString()
        .replace(from, to),
    ),
  );
  await pool.query(`TRUNCATE "Parent", "Child"`);
  await expect(load([first])).rejects.toThrow(message);
  expect(await rows(`SELECT FROM "Parent"`)).toEqual([]);
});

test("all that Zonda's migrations make is of a kind that an archive carries, and an import can build again", async () => {
  const migrations = await readMigrations();
  await wipe();
  await migrate(pool, migrations);
  expect((await exportArchive(pool, migrations, file)).foreign).toEqual([]);
  expect(
    await rows(
      "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind NOT IN ('r', 'i')",
    ),
  ).toEqual([]);
  await load(migrations);
});
