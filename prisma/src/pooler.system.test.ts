import pg from "pg";
import { afterAll, describe, expect, test } from "vitest";
import { FaultyProxy } from "../../test/faults/proxy.ts";
import { startPgBouncer } from "../../test/support/pgbouncer.ts";
import { queryOnce, startPostgres } from "../../test/support/servers.ts";
import { openDatabase } from "./database.ts";
import { migrate, readMigrations } from "./migrations.ts";

const postgres = await startPostgres();
const [pooler, single, sessions] = await Promise.all(
  [{ default_pool_size: 4 }, { default_pool_size: 1 }, { pool_mode: "session" }].map((settings) =>
    startPgBouncer(postgres, { settings }),
  ),
);
afterAll(() => Promise.all([pooler, single, sessions, postgres].map(({ stop }) => stop())));

const SHOW = `SELECT current_setting('search_path') AS path, current_setting('TimeZone') AS zone,
  current_setting('DateStyle') AS dates, current_setting('idle_in_transaction_session_timeout') AS idle`;
const ZONDAS = { path: "zonda, zonda_bullmq", zone: "UTC", dates: "ISO, MDY", idle: "10s" };
const THEIRS = { path: "theirs", zone: "Asia/Tokyo", dates: "German, DMY", idle: "0" };

async function databaseWithOtherSettings() {
  const url = await postgres.createDatabase();
  const settings = ["search_path = theirs", "TimeZone = 'Asia/Tokyo'", "DateStyle = German", "extra_float_digits = -3"];
  const name = new URL(url).pathname.slice(1);
  await queryOnce(url, settings.map((setting) => `ALTER DATABASE ${name} SET ${setting}`).join(";"));
  return url;
}

describe.concurrent.each([
  ["directly", (url) => url],
  ["through a pooler", pooler.through],
])("%s,", (_, route) => {
  test("every kind of statement has Zonda's settings, whatever the database's are", async () => {
    await using database = await openDatabase({ url: route(await databaseWithOtherSettings()) });
    const { pool, prisma } = database;
    expect((await pool.query(SHOW)).rows).toEqual([ZONDAS]);
    const named = { name: "show", text: `${SHOW} WHERE $1`, values: [true] };
    for (const { rows } of await Promise.all(Array.from({ length: 40 }, () => pool.query(named)))) {
      expect(rows).toEqual([ZONDAS]);
    }
    const inTransaction = await prisma.$transaction(
      (tx) => tx.$queryRawUnsafe(`${SHOW}, current_setting('transaction_isolation') AS level WHERE $1`, true),
      { isolationLevel: "RepeatableRead" },
    );
    expect(inTransaction).toEqual([{ ...ZONDAS, level: "repeatable read" }]);

    const at = new Date("2026-02-03T04:05:06.789Z");
    expect(await prisma.$queryRaw`SELECT ${at}::timestamptz AS at, ${0.1 + 0.2}::float8 AS sum`).toEqual([
      { at, sum: 0.1 + 0.2 },
    ]);
    await prisma.setting.create({ data: { name: "a", value: "b" } });
    expect(await pool.query(`UPDATE "Setting" SET value = $1`, ["c"])).toMatchObject({
      command: "UPDATE",
      rowCount: 1,
    });
  });

  test("a client goes on after a statement that fails at any stage", async () => {
    await using database = await openDatabase({ url: route(await databaseWithOtherSettings()) });
    const client = await database.pool.connect();
    const unsendable = { toPostgres: () => JSON.parse("{") };
    for (const statement of [["SELEC"], ["SELECT 1/0"], ["SELEC $1", [1]], ["SELECT $1", [unsendable]]]) {
      await expect(client.query(...statement)).rejects.toThrow(/syntax|zero|JSON/);
      expect((await client.query(SHOW)).rows).toEqual([ZONDAS]);
    }
    client.release();
  });
});

describe.concurrent("behind a pooler", () => {
  test("the session's next client finds nothing of Zonda's, even after the test for listening", async () => {
    const url = single.through(await databaseWithOtherSettings());
    await using database = await openDatabase({ url });
    await database.prisma.$transaction((tx) => tx.dag.findMany({ where: { id: "a" } }));
    await database.prisma.dag.findMany({ where: { id: "a" } });
    await expect(database.listeners()).rejects.toThrow(/transaction mode.*Set ZONDA_DATABASE_DIRECT_URL/);
    const left = "(SELECT count(*) FROM pg_prepared_statements) + (SELECT count(*) FROM pg_listening_channels())";
    expect(await queryOnce(url, `${SHOW}, ${left} AS left`)).toEqual([{ ...THEIRS, left: "0" }]);
  });

  test("several that start together migrate once", async () => {
    const url = pooler.through(await postgres.createDatabase());
    const databases = await Promise.all(Array.from({ length: 6 }, () => openDatabase({ url })));
    expect(await Promise.all(databases.map(({ prisma }) => prisma.dag.count()))).toEqual(databases.map(() => 0));
    await Promise.all(databases.map((database) => database.close()));
  });

  test("a migration builds an index on a table that has rows, however long that takes", async () => {
    await using database = await openDatabase({ url: pooler.through(await databaseWithOtherSettings()) });
    const { pool, prisma } = database;
    await prisma.setting.create({ data: { name: "a", value: "b" } });
    await pool.query("CREATE FUNCTION slow() RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT pg_sleep(2) IS NOT NULL'");
    const sql = `CREATE INDEX "later" ON "Setting"("value") WHERE zonda.slow() AND 'queued'::"RunState" IS NOT NULL;`;
    await migrate(pool, [...(await readMigrations()), { name: "9999_later", sql }]);
    const { rows } = await pool.query("SELECT indisvalid FROM pg_index WHERE indexrelid = 'zonda.later'::regclass");
    expect(rows).toEqual([{ indisvalid: true }]);
  });

  test("in session mode, no second URL is needed", async () => {
    await using database = await openDatabase({ url: sessions.through(await postgres.createDatabase()) });
    expect(await database.listeners()).toBeInstanceOf(pg.Pool);
  });

  test("a second URL that leads to another database is refused", async () => {
    const url = pooler.through(await postgres.createDatabase());
    await using database = await openDatabase({ url, directUrl: postgres.url });
    await expect(database.listeners()).rejects.toThrow("ZONDA_DATABASE_DIRECT_URL hears nothing");
  });

  test("a statement that is slow, or waits for a session, is left alone", async () => {
    const slowly = async ({ through }) => {
      await using database = await openDatabase({ url: through(await postgres.createDatabase()) });
      const clients = await Promise.all([database.pool.connect(), database.pool.connect()]);
      const slow = (client) => client.query("SELECT pg_sleep($1)", [3.5]).finally(() => client.release());
      return (await Promise.all(clients.map(slow))).map(({ rowCount }) => rowCount);
    };
    expect((await Promise.all([pooler, single].map(slowly))).flat()).toEqual([1, 1, 1, 1]);
  });

  test("a connection that goes silent is ended, and the session that it last had is not", async () => {
    const url = single.through(await postgres.createDatabase());
    await using proxy = await FaultyProxy.to(url);
    await using database = await openDatabase({ url: proxy.url });
    const { rows: before } = await database.pool.query("SELECT pg_backend_pid()");
    proxy.break("silence");
    await expect(database.pool.query("SELECT 1")).rejects.toThrow("went silent");
    expect((await database.pool.query("SELECT pg_backend_pid()")).rows).toEqual(before);
  });
});
