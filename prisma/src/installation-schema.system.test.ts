import pg from "pg";
import { afterAll, describe, expect, test } from "vitest";
import { queryOnce, startPostgres } from "../../test/support/servers.ts";
import { openDatabase, openStore } from "./database.ts";
import { migrate, readMigrations } from "./migrations.ts";

const postgres = await startPostgres();
afterAll(() => postgres.stop());

/** As a release made it that knew only `public`. */
async function earlierInstallation() {
  const url = await postgres.createDatabase();
  const pool = new pg.Pool({ connectionString: url });
  await migrate(pool, (await readMigrations()).slice(0, 5));
  await pool.query(`INSERT INTO public."Setting" (name, value) VALUES ('mark', 'earlier')`);
  await pool.end();
  return url;
}

async function look(url) {
  const warnings = [];
  await using database = await openDatabase({ url }, { onWarning: (warning) => warnings.push(warning) });
  const mark = await database.prisma.setting.findUnique({ where: { name: "mark" } });
  return { ...database.schema, mark: mark?.value, warnings };
}

const schemasInUse = async (url) => {
  const sql = "SELECT DISTINCT schemaname FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'";
  return (await queryOnce(url, sql)).map(({ schemaname }) => schemaname);
};

describe.concurrent("a new installation", () => {
  test.each([
    ["", "zonda"],
    ["?schema=order", "order"],
    ["?schema=public", "public"],
  ])("at the URL %j is in %s", async (query, name) => {
    const url = await postgres.createDatabase();
    const expected = { name, queue: `${name}_bullmq`, warnings: [] };
    expect([await look(url + query), await look(url + query)]).toEqual([expected, expected]);
    expect(await schemasInUse(url)).toEqual([name]);
  });

  test.each(["Mixed", "a-b", 'a";--', "pg_a", "zonda_bullmq", "a".repeat(49)])("cannot be in %s", async (name) => {
    await expect(look(`${postgres.url}?schema=${encodeURIComponent(name)}`)).rejects.toThrow("schema must be");
  });

  test("is not made by what only reads", async () => {
    const url = await postgres.createDatabase();
    await (await openStore({ url, onlyReads: true }, () => {})).close();
    expect(await queryOnce(url, "SELECT FROM pg_namespace WHERE nspname ~ 'zonda'")).toEqual([]);
  });

  test("says what an administrator must do, if its role may not make or use the schema", async () => {
    const admin = await postgres.createDatabase();
    const url = admin.replace("postgres@", "weak@");
    await queryOnce(admin, "CREATE ROLE weak LOGIN");
    await expect(look(url)).rejects.toThrow(/permission denied.*CREATE SCHEMA "zonda" AUTHORIZATION/);
    await queryOnce(admin, "CREATE SCHEMA zonda; CREATE SCHEMA zonda_bullmq AUTHORIZATION weak");
    await expect(look(url)).rejects.toThrow('may not use the schema "zonda"');
  });
});

describe.concurrent("an installation from before schemas", () => {
  const EARLIER = { name: "public", queue: "bullmq", mark: "earlier", warnings: [] };

  test("stays where it is, whatever schema its URL names", async () => {
    const url = await earlierInstallation();
    await queryOnce(url, "CREATE SCHEMA app");
    expect([await look(url), await look(`${url}?schema=public`)]).toEqual([EARLIER, EARLIER]);
    for (const name of ["zonda", "app", "Not-Valid"]) {
      const warnings = [expect.stringContaining(`names the schema "${name}"`)];
      expect(await look(`${url}?schema=${name}`)).toEqual({ ...EARLIER, warnings });
    }
    expect(await schemasInUse(url)).toEqual(["public"]);
  });

  test("gets a neighbour once that one's schemas are made, and is never taken for it", async () => {
    const url = await earlierInstallation();
    await queryOnce(url, "CREATE SCHEMA zonda; CREATE SCHEMA zonda_bullmq");
    expect(await look(`${url}?schema=zonda`)).toEqual({ name: "zonda", queue: "zonda_bullmq", warnings: [] });
    expect(await look(`${url}?schema=public`)).toEqual(EARLIER);
    await expect(look(url)).rejects.toThrow("Say which you mean");
  });
});
