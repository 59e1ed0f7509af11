import { parseConnection } from "@zonda/core/secrets";
import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { ident, jinja, sql, text, transfer } from "zonda";
import { trino } from "zonda/trino";
import { newSqlite, runTask, Subject, useDatabase } from "../sql/harness.ts";
import { driverSuite } from "../sql/suite.ts";
import { expectLimit, move } from "../sql/transfer.cases.ts";

const AWKWARD = [
  "'",
  "''",
  '"',
  "\\",
  "\\'",
  "?",
  ";",
  "--",
  "/*",
  "*/",
  "/*as DATE*/",
  "U&'",
  "\0",
  "\r\n",
  "%+",
  "😀",
];
const anyString = fc.string({
  unit: fc.oneof(fc.constantFrom(...AWKWARD, "9007199254740993"), fc.string({ unit: "binary", maxLength: 1 })),
});
const exact = (value: bigint) => (Number.isSafeInteger(Number(value)) ? Number(value) : value);

/** What the driver must do on Trino and on Presto. */
export function trinoCases(server: Subject, product: "Trino" | "Presto"): void {
  const isPresto = product === "Presto";
  const sqlite = useDatabase(newSqlite);
  const [db, memory, hive] = [new Subject(), new Subject(), new Subject()];
  beforeAll(async () => {
    memory.url = `${server.url}/default?catalog=memory`;
    db.url = `${memory.url}&isolation_level=AUTOCOMMIT`;
    hive.url = `${server.url}/lake?catalog=hive`;
    // A server that has started answers at once, but reads a catalog's tables only once it has found its own node.
    const probe =
      "create table if not exists probe (n integer); insert into probe values (1); select max(n) as n from probe";
    await vi.waitFor(async () => expect(await db.run(probe)).toEqual([{ n: 1 }]), { timeout: 90_000, interval: 250 });
  });

  describe("the driver suite", () => {
    driverSuite(db, false);
  });

  test("any value comes back unchanged from its literal", async () => {
    const anyValue = fc.oneof(
      { weight: 4, arbitrary: anyString.map((each) => [text`${each}`, each] as const) },
      anyString.map((each) => [text`'it''s ${each}?'`, `it's ${each}?`] as const),
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((each) => [text`${each}`, exact(each)] as const),
      fc
        .oneof(
          fc.double(),
          fc.maxSafeInteger().map((n) => Math.trunc(n / 100) / 1e7),
        )
        .map((each) => [text`cast(${each} as double)`, each === 0 ? 0 : each] as const),
      fc.uint8Array().map((each) => [text`${each}`, Buffer.from(each)] as const),
    );
    const property = fc.asyncProperty(fc.array(anyValue, { minLength: 80, maxLength: 80 }), async (cases) => {
      const columns = cases.map(([hole], index) => text`${hole} as ${ident(`?'${index}`)}`);
      const [row = {}] = await db.run(text`select ${columns} -- '?`);
      expect(Object.values(row)).toEqual(cases.map(([, value]) => value));
    });
    await fc.assert(property, { seed: 8, numRuns: 5, endOnFailure: true });
  });

  test("a hole takes the type that is written before it", async () => {
    const rows = await db.run(text`
    select DATE '${"2024-03-01"}' - INTERVAL '${1}' DAY as day, DECIMAL '${"19.90"}' as price,
      TIMESTAMP '${"2024-01-01T05:06:07.123456789+09:00"}' as instant, ${new Date("2024-12-31T23:59:59.050Z")} as js,
      1 in (${[]}) as none_in, 1 not in (${[]}) as all_out, 1 - ${-1} as two limit ${1}`);
    expect(rows).toEqual([
      {
        day: "2024-02-29",
        price: "19.90",
        // Presto has only milliseconds.
        instant: `2024-01-01T05:06:07.${isPresto ? "123" : "123456789"}+09:00`,
        js: "2024-12-31 23:59:59.05",
        none_in: false,
        all_out: true,
        two: 2,
      },
    ]);
    await expect(db.run(text`select DATE '${"2024-03-01' or '1"}' as day`)).rejects.toThrow(
      /not a valid date|cannot be cast to date/i,
    );
  });

  test("each hole gets its own value, wherever it stands", async () => {
    const rows = await db.run(text`
    with a as (select ${1} as x)
    select array[x, ${2}, case when ${3} = 3 then ${4} end, sum(${5}) over (order by n + ${6}), y] as list, 'limit' "limit", ${"z"} as z
    from a join (select ${7} as y) b on 8 = ${8} cross join (select n from (values 1, 2, 3) t(n) order by n limit /* ? */ ${2n}) c
    where n > ${0} order by n fetch first ${1} rows only`);
    expect(rows).toEqual([{ list: "[1,2,4,5,7]", limit: "limit", z: "z" }]);
    await expect(db.run(text`select 1 limit ${"1 union select 2"}`)).rejects.toThrow(/whole number|cast.* to bigint/);
  });

  test("nested integers and zoned times are exact, or refused", async () => {
    const rows = await db.run(
      "select array[9223372036854775807, 1] as list, map(array['a b'], array[' \" ']) as pairs, timestamp '2024-03-10 03:00:00.5 America/New_York' as at",
    );
    expect(rows).toEqual([
      { list: "[9223372036854775807,1]", pairs: '{"a b":" \\" "}', at: "2024-03-10T03:00:00.5-04:00" },
    ]);
    const twice = db.run("select timestamp '2024-11-03 01:30:00 America/New_York' as at");
    await expect(twice).rejects.toThrow(/AT TIME ZONE 'UTC'/);
  });

  test("what a statement sets holds for the next", async () => {
    const rows =
      await db.run(`use system.runtime; set session query_max_run_time = '7m'; set session query_priority = 3;
    show session like 'query_max_run_time'`);
    expect(rows).toMatchObject([{ Value: "7m" }]);
    expect(await db.run("use system.runtime; select count(*) as n from nodes")).toEqual([{ n: 1 }]);
  });

  test("a catalog with transactions commits and rolls back", async () => {
    await hive.run("create schema lake");
    const table = await hive.table("n integer");
    await expect(hive.run(`insert into ${table} values (1); select nonsense`)).rejects.toThrow(/Statement 2 of 2/);
    expect(await move(sqlite, hive, { query: "select 2 as n", table })).toBe(1);
    expect(await hive.run(`select n from ${table}`)).toEqual([{ n: 2 }]);
  });

  test("a catalog without transactions is written to only when that is asked for", async () => {
    const table = await db.table("name varchar(2)");
    // Presto's memory catalog does not say that it has none.
    if (!isPresto)
      await expect(move(sqlite, memory, { query: "select 'a' as name", table })).rejects.toThrow(/can't undo a write/);
    await expect(move(sqlite, db, { query: "select 'abc' as name", table })).rejects.toThrow(
      isPresto ? /Mismatch/ : /truncate/,
    );
    const insert = sql("db", `insert into ${table} values ('b')`, { drivers: [trino], transaction: false });
    expect(await runTask({ db: memory.url }, insert)).toEqual([]);
    expect(await memory.run(`select name from ${table}`)).toEqual([{ name: "b" }]);
  });

  test.for([
    ["array(decimal(5, 1))", "'[1.20, null]'", "'[1.26]'"],
    ["map(varchar, array(real))", `'{"a": [0.1]}'`, `'{"a": [16777217]}'`],
    ['row("a b" varchar, n integer)', `'["1.5", 2]'`, `'{"n": 1.5}'`],
    ["row(a integer)", `'{"A": 1}'`, `'{"a": 1, "b": 2}'`],
    ["varchar(2)", "'a '", "'ab '"],
    isPresto ? ["time", "'05:06:07.123'", "'05:06:07.1234'"] : ["time(0)", "'05:06:07'", "'05:06:07.5'"],
    ["boolean", "1", "2"],
  ])("a transfer into %s takes %s, and refuses %s", (row) => expectLimit(sqlite, db, row));

  test("a template's names and numbers mean what they would if they were pasted", async () => {
    const values = { t: (await db.table("n integer")).toUpperCase(), rate: "-0.50", most: "1" };
    const source = "insert into {{ t }} values (3); select n * {{ rate }} as x from default.{{ t }} limit {{ most }}";
    expect(await db.run(jinja(source, values))).toEqual([{ x: "-1.50" }]);
  });

  test("a result is read no faster than it is taken, and one that is left is stopped", async () => {
    const session = await trino.connect(parseConnection("db", db.url), new AbortController().signal);
    const running =
      "select count(*) as n from system.runtime.queries where query like '/* left */%' and \"end\" is null";
    for await (const { rows } of session.run(`/* left */ ${db.flavour.series(99_000_000)}`, [])) {
      expect(rows).toHaveLength(1_000);
      break;
    }
    expect(await db.run(running)).toEqual([{ n: 1 }]);
    await session.close();
    await expect.poll(() => db.run(running)).toEqual([{ n: 0 }]);
  });

  test("a password is never sent in the clear", async () => {
    const url = `${db.url.replace("tester@", "tester:secret@")}&protocol=http`;
    await expect(runTask({ db: url }, sql("db", "select 1", { drivers: [trino] }))).rejects.toThrow(/only over https/);
  });

  test("a connection's time zone is the session's, and moves neither a Date nor a transferred time", async () => {
    const tokyo = Object.assign(new Subject(), { url: `${db.url}&timezone=Asia/Tokyo` });
    const at = new Date("2026-03-03T20:00:00Z");
    const query = text`select current_timezone() as zone, to_unixtime(${at}) as seconds, DATE '${at}' as day`;
    expect(await tokyo.run(query)).toEqual([{ zone: "Asia/Tokyo", seconds: at.getTime() / 1000, day: "2026-03-04" }]);
    const table = await db.table("t timestamp with time zone");
    const times =
      "select '2026-03-03 20:00:00' as t union all select '2026-03-03T21:00:00+01:00' union all select '2026-03-03'";
    await runTask(
      { from: sqlite.url, to: tokyo.url },
      transfer({ from: "from", query: times, to: "to", table, drivers: [trino] }),
    );
    const hours = await db.run(`select hour(t at time zone 'UTC') as h from ${table} order by t`);
    expect(hours).toEqual([{ h: 0 }, { h: 20 }, { h: 20 }]);
  });

  test("a connection's roles are the session's", async () => {
    // The file metastore grants admin to the user "hive", who has it only on asking.
    const rolesWith = async (roles: object) => {
      const url = `${server.url.replace(/\/\/\w+@/, "//hive@")}?catalog=guarded&roles=${encodeURIComponent(JSON.stringify(roles))}`;
      const rows = await Object.assign(new Subject(), { url }).run("show current roles from guarded");
      return rows.flatMap((row) => Object.values(row));
    };
    expect(await rolesWith({})).toEqual(["public"]);
    expect(await rolesWith({ guarded: "admin" })).toContain("admin");
  });
}
