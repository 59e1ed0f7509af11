import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { OutputStore } from "@zonda/engine/outputs";
import { openDatabase } from "@zonda/prisma/database";
import { migrate, readMigrations } from "@zonda/prisma/migrations";
import pg from "pg";
import { afterAll, assert, expect, test } from "vitest";
import { outputCollector } from "../../engine/src/outputs/output-collector.ts";
import { VISITS_SETTING, visitStore } from "../../engine/src/outputs/sharing.ts";
import { startPostgres } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";

const postgres = await startPostgres();
const folder = await mkdtemp(join(tmpdir(), "zonda-shared-store-"));
const outputs = { location: { folder }, thresholdBytes: 1000 };
afterAll(() => Promise.all([postgres.stop(), rm(folder, { recursive: true })]));

const day = (number: number) => new Date(Date.UTC(2030, 0, number));
const where = { name: VISITS_SETTING };

test("a database and its copy delete nothing while both use the store, and one that is left alone goes on", async () => {
  await using original = await openDatabase({ url: await postgres.createDatabase() });
  await using copy = await openDatabase({ url: await postgres.createDatabase() });
  await using unrelated = await openDatabase({ url: await postgres.createDatabase() });
  using store = await OutputStore.open(original.prisma, outputs);
  assert(store);
  const atOnce = await Promise.all([1, 2, 3].map(() => visitStore(original.prisma, store, day(1))));
  expect(atOnce).toEqual([undefined, undefined, undefined]);
  expect(await visitStore(unrelated.prisma, store, day(1))).toBeUndefined();
  expect(await visitStore(original.prisma, store, day(1))).toBeUndefined();

  await copy.prisma.setting.create({ data: await original.prisma.setting.findUniqueOrThrow({ where }) });
  for (const today of [2, 20]) {
    expect(await visitStore(copy.prisma, store, day(today))).toEqual(day(today + 7));
    expect(await visitStore(original.prisma, store, day(today))).toEqual(day(today + 7));
  }
  expect(await visitStore(original.prisma, store, day(26))).toEqual(day(27));
  expect(await visitStore(original.prisma, store, day(27))).toBeUndefined();
});

test("a database that is put back from a snapshot keeps, for a week, the objects of the runs that it cleans", async () => {
  await using stack = await Stack.start({ databaseUrl: await postgres.createDatabase(), outputs, loops: false });
  const { engine } = stack;
  const { prisma, outputs: store } = engine;
  assert(store);
  await stack.define("big", "{}", `d.task("make", () => "x".repeat(2000));`);
  await stack.run("big");
  await visitStore(prisma, store, engine.now());
  const snapshot = await prisma.setting.findUniqueOrThrow({ where });
  await visitStore(prisma, store, engine.now());
  await prisma.setting.update({ where, data: snapshot });
  await prisma.dagRun.deleteMany();

  const collector = outputCollector(engine, store);
  await collector.pass();
  expect(await prisma.outputObject.count()).toBe(1);
  stack.skipAhead(8 * 86_400_000);
  await collector.pass();
  expect(await prisma.outputObject.count()).toBe(0);
});

test("two databases from one dump of 0.1.0 notice each other, though neither had left a card", async () => {
  const migrations = await readMigrations();
  const upgraded = async (createdAt: string) => {
    const url = await postgres.createDatabase();
    const pool = new pg.Pool({ connectionString: url });
    await migrate(pool, migrations.slice(0, 1));
    await pool.query("UPDATE _zonda_migrations SET applied_at = $1", [createdAt]);
    await pool.query(`INSERT INTO "OutputObject" VALUES ('@a', 'e', gen_random_uuid(), 't', -1, 'output')`);
    await pool.end();
    return openDatabase({ url });
  };
  await using original = await upgraded("2026-01-01");
  await using copy = await upgraded("2026-01-01");
  await using unrelated = await upgraded("2026-01-02");
  await writeFile(join(folder, "zonda-output-store"), "");
  using store = await OutputStore.at(outputs);
  const visitAll = async (today: Date) => {
    const until = [];
    for (const { prisma } of [copy, unrelated, original]) until.push(await visitStore(prisma, store, today));
    return until;
  };
  expect(await visitAll(day(1))).toEqual([day(8), day(8), day(8)]);
  expect(await visitAll(day(10))).toEqual([day(17), undefined, day(17)]);
});
