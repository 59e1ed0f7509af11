import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { openPglitePool } from "./embedded/pool.ts";
import { appliedMigrations, migrate, readMigrations } from "./migrations.ts";
import { templateFile } from "./package-files.ts";

const template = new File([await readFile(templateFile)], "template.tar.gz");
const { pool, close } = await openPglitePool(() => PGlite.create({ loadDataDir: template }), console.error);
const first = { name: "0001_colours", sql: "CREATE TYPE colour AS ENUM ('red');\nCREATE TABLE car (colour colour);" };
const second = { name: "0002_blue", sql: "ALTER TYPE colour ADD VALUE 'blue'" };
const third = { name: "0003_blue_car", sql: "INSERT INTO car VALUES ('blue')" };
const cars = async () => (await pool.query("SELECT * FROM car")).rows;

beforeEach(async () => {
  await pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
});

afterAll(() => close());

test("applies each migration once, in order and in a transaction of its own", async () => {
  await migrate(pool, [first]);
  await migrate(pool, [first, second, third]);
  await migrate(pool, [first, second, third]);
  expect(await cars()).toEqual([{ colour: "blue" }]);
});

test("a failed migration is named, and changes nothing", async () => {
  const broken = { name: "0002_broken", sql: "INSERT INTO car VALUES ('red'); SELECT 1 / 0" };
  await expect(migrate(pool, [first, broken])).rejects.toThrow(/0002_broken failed.*division by zero/);
  expect(await cars()).toEqual([]);
  await migrate(pool, [first, second]);
});

test("refuses a database that a newer Zonda has migrated with downtime", async () => {
  await migrate(pool, [first, second]);
  await expect(migrate(pool, [first])).rejects.toThrow("A newer Zonda has migrated this database (to 0002_blue)");
});

test("uses a database that the next release has migrated, but not the one after, and exports neither", async () => {
  const next = { ...second, needs: first.name };
  await migrate(pool, [first, next]);
  await migrate(pool, [first]);
  await expect(appliedMigrations(pool, [first])).rejects.toThrow("Upgrade Zonda to export from it");
  await expect(migrate(pool, [first, third])).rejects.toThrow("this one lacks its migration 0002_blue");

  await migrate(pool, [first, next, { ...third, needs: next.name }]);
  await migrate(pool, [first, next]);
  await expect(migrate(pool, [first])).rejects.toThrow("A newer Zonda has migrated this database (to 0003_blue_car)");
});

test("a migration needs the last one of the release before its own, unless it needs downtime", async () => {
  const folder = await mkdtemp(join(tmpdir(), "zonda-migrations-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, sql] of Object.entries({ 1: "", 2: "", 3: "", 4: "", 5: "-- Needs downtime.\n" })) {
    await mkdir(join(folder, name));
    await writeFile(join(folder, name, "migration.sql"), sql);
  }
  await writeFile(join(folder, "releases.json"), JSON.stringify([{ migration: "1" }, { migration: "3" }]));
  expect((await readMigrations(folder)).map(({ needs }) => needs)).toEqual([undefined, "1", "1", "3", undefined]);
});

test("refuses a database whose migration was another one of the same name", async () => {
  await migrate(pool, [first]);
  await expect(migrate(pool, [{ ...first, sql: "SELECT 1" }])).rejects.toThrow("0001_colours differs");
});

test("reads a checkout with CRLF line ends and stray files as a clean one", async () => {
  const folder = await mkdtemp(join(tmpdir(), "zonda-migrations-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, first.name));
  await writeFile(join(folder, first.name, "migration.sql"), first.sql.replaceAll("\n", "\r\n"));
  await writeFile(join(folder, ".DS_Store"), "");
  await writeFile(join(folder, "releases.json"), "[]");
  expect(await readMigrations(folder)).toEqual([first]);
});
