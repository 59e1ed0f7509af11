import { afterAll, expect, test } from "vitest";
import { startPostgres } from "../../test/support/servers.ts";
import { openDatabase } from "./database.ts";
import { readMigrations } from "./migrations.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

test("several that start together migrate once", async () => {
  const url = await postgres.createDatabase();
  const databases = await Promise.all(Array.from({ length: 8 }, () => openDatabase({ url })));
  const { rows } = await databases[0].pool.query("SELECT name FROM _zonda_migrations ORDER BY name");
  expect(rows).toEqual((await readMigrations()).map(({ name }) => ({ name })));
  expect(await Promise.all(databases.map(({ prisma }) => prisma.dag.count()))).toEqual(databases.map(() => 0));
  await Promise.all(databases.map((database) => database.close()));
});

test("refuses a database that a newer Zonda has migrated", async () => {
  const url = await postgres.createDatabase();
  await using database = await openDatabase({ url });
  await database.pool.query("INSERT INTO _zonda_migrations (name, checksum) VALUES ('9999_future', '')");
  await expect(openDatabase({ url })).rejects.toThrow("A newer Zonda has migrated this database");
});

test("a database that is not in UTF8 is refused", async () => {
  await using admin = await openDatabase({ url: await postgres.createDatabase() });
  await admin.pool.query("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
  await expect(openDatabase({ url: postgres.url.replace(/\w+$/, "latin") })).rejects.toThrow(
    "Zonda needs a database in UTF8, and this one is in LATIN1",
  );
});

test("a database that does not exist is named", async () => {
  await expect(openDatabase({ url: `${postgres.url}_missing` })).rejects.toThrow(
    /^Cannot connect to PostgreSQL at 127\.0\.0\.1:\d+: database "postgres_missing" does not exist$/,
  );
});

test("sessions have Zonda's settings, whatever the URL says", async () => {
  const options = encodeURIComponent("-c timezone=Asia/Tokyo -c search_path=other");
  await using database = await openDatabase({ url: `${await postgres.createDatabase()}?options=${options}` });
  expect(database.embedded).toBe(false);
  const { rows } = await database.pool.query(`
    SELECT current_setting('TimeZone') AS zone, current_setting('search_path') AS path,
      current_setting('idle_in_transaction_session_timeout') AS idle`);
  expect(rows).toEqual([{ zone: "UTC", path: "zonda, zonda_bullmq", idle: "10s" }]);
});

test("a raw statement is prepared once for its connection", async () => {
  await using database = await openDatabase({ url: await postgres.createDatabase() });
  const prepared = await database.prisma.$transaction(async (transaction) => {
    for (const n of [1, 2, 3]) await transaction.$queryRaw`SELECT ${n}::int`;
    return transaction.$queryRaw`SELECT statement, (generic_plans + custom_plans)::int AS uses FROM pg_prepared_statements`;
  });
  expect(prepared).toEqual([{ statement: "SELECT $1::int", uses: 3 }]);
});

test("reports idle, held and transacting connections that die, and goes on", async () => {
  const errors = [];
  const url = await postgres.createDatabase();
  await using database = await openDatabase({ url }, { onError: (error) => errors.push(error) });
  await using other = await openDatabase({ url: postgres.url });
  const held = await database.pool.connect();

  const transaction = database.prisma.$transaction(async (client) => {
    await database.pool.query("SELECT 1");
    const name = new URL(url).pathname.slice(1);
    await other.pool.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name]);
    await expect.poll(() => errors.length).toBe(3);
    await client.dag.count();
  });
  await expect(transaction).rejects.toThrow("not queryable");
  held.release();

  expect(await database.prisma.dag.count()).toBe(0);
  expect(errors.map(String)).toEqual(errors.map(() => expect.stringContaining("Lost a connection to the database")));
  expect(errors.flatMap(Object.keys)).toEqual([]);
});
