import type pg from "pg";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startPgBouncer } from "../../../test/support/pgbouncer.ts";
import { startPostgres } from "../../../test/support/servers.ts";
import { openStore } from "../database.ts";
import type { Migration } from "./files.ts";
import { migrate } from "./migrate.ts";

const postgres = await startPostgres();
const pooler = await startPgBouncer(postgres);
afterAll(() => pooler.stop().then(() => postgres.stop()));

const released = {
  name: "0001",
  sql: `CREATE TABLE "Run" (id int); CREATE TABLE "Task" (id int); INSERT INTO "Run" VALUES (1)`,
};
const columns = {
  name: "0002",
  sql: `ALTER TABLE "Run" ADD note text; ALTER TABLE "Task" ADD note text`,
  needs: "0001",
};
const index = {
  name: "0002",
  sql: `ALTER TABLE "Run" ADD key text;\nCREATE UNIQUE INDEX "Run_key_key" ON "Run"("key");\n`,
  needs: "0001",
};

describe.each([
  ["directly", (url: string) => url],
  ["through a transaction pooler", pooler.through],
])("%s", (_, reach) => {
  async function installation() {
    const url = await postgres.createDatabase();
    const { pool, close } = await openStore({ url: reach(url) }, () => {});
    onTestFinished(close);
    await migrate(pool, [released]);
    const said: string[] = [];
    return {
      pool,
      said,
      upgrade: (...next: Migration[]) => migrate(pool, [released, ...next], { onProgress: (line) => said.push(line) }),
      count: async (sql: string) => (await pool.query(sql)).rowCount,
      /** A transaction of another process, which stays open. */
      async begin(this: void, sql: string): Promise<pg.PoolClient> {
        const client = await pool.connect();
        onTestFinished(() => client.release(true));
        await client.query(
          `BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0; ${sql}`,
        );
        return client;
      },
    };
  }
  const WAITS_FOR_TASK = `SELECT FROM pg_locks WHERE relation = '"Task"'::regclass AND NOT granted`;
  const BUILD_WAITS = `FROM pg_stat_progress_create_index WHERE datname = current_database() AND phase = 'waiting for old snapshots'`;
  const VALID_INDEX = `SELECT FROM pg_index WHERE indexrelid = to_regclass('"Run_key_key"') AND indisvalid`;

  test("others write, and start, while a migration waits for a long transaction", async () => {
    const { pool, said, upgrade, count, begin } = await installation();
    const backup = await begin(`SELECT FROM "Task"`);
    const upgraded = upgrade(columns);
    await expect.poll(() => count(WAITS_FOR_TASK)).toBe(1);
    await pool.query(`INSERT INTO "Task" VALUES (1); INSERT INTO "Run" VALUES (2)`);
    await upgrade();
    await expect.poll(() => said).toEqual([expect.stringContaining('waits for the table "Task"')]);

    await backup.query("COMMIT");
    await upgraded;
    expect(await count(`SELECT note FROM "Task"`)).toBe(1);
  });

  test("a migration gives way to a transaction that takes the same tables in the other order", async () => {
    const { upgrade, count, begin } = await installation();
    const writer = await begin(`INSERT INTO "Task" VALUES (1)`);
    const upgraded = upgrade(columns);
    await expect.poll(() => count(WAITS_FOR_TASK)).toBe(1);
    await writer.query(`INSERT INTO "Run" VALUES (2); COMMIT`);
    await upgraded;
    expect(await count(`SELECT note FROM "Run"`)).toBe(2);
  });

  test("others write, and start, while one of several new processes builds an index", async () => {
    const { pool, said, upgrade, count, begin } = await installation();
    const reader = await begin("SELECT 1");
    const following = { name: "0003", sql: `CREATE TABLE "Later" (key text REFERENCES "Run" (key))`, needs: "0001" };
    const upgraded = Promise.all([1, 2, 3].map(() => upgrade(index, following)));
    await expect.poll(() => count(`SELECT ${BUILD_WAITS}`)).toBe(1);
    await pool.query(`INSERT INTO "Run" VALUES (2)`);
    await upgrade();
    await expect.poll(() => said.filter((line) => line.startsWith("Waiting for another process"))).toHaveLength(2);

    await reader.query("COMMIT");
    await upgraded;
    expect(await count(VALID_INDEX)).toBe(1);
    expect(said.filter((line) => line.startsWith("Building the index Run_key_key"))).toHaveLength(1);
  });

  test("the next start builds an index that was cut short", async () => {
    const { pool, upgrade, count, begin } = await installation();
    const reader = await begin("SELECT 1");
    const failure = upgrade(index).catch(String);
    await expect.poll(() => count(`SELECT ${BUILD_WAITS}`)).toBe(1);
    await pool.query(`SELECT pg_terminate_backend(pid) ${BUILD_WAITS}`);
    expect(await failure).toContain("could not build the index Run_key_key");
    expect(await count(VALID_INDEX)).toBe(0);

    await reader.query("COMMIT");
    await upgrade(index);
    expect(await count(VALID_INDEX)).toBe(1);
  });
});
