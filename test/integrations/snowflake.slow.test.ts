import { describe, expect, test } from "vitest";
import { ident, jinja, text } from "zonda";
import { newSqlite, useDatabase } from "../sql/harness.ts";
import { standardCases } from "../sql/standard.cases.ts";
import { expectLimit, move } from "../sql/transfer.cases.ts";
import { startFakesnow } from "../support/fakesnow.ts";

process.env.TZ = "Pacific/Kiritimati";

const db = useDatabase(startFakesnow);
const sqlite = useDatabase(newSqlite);

// The emulator can't stop a statement, so a cancel is tested against the stand-in.
describe("standard SQL", () => {
  standardCases(db);
});

test("each kind of value comes back from its hole", async () => {
  const rows = await db.run(text`
    select ${-(2n ** 63n)} as big, ${1e21} as wide, ${Number.NaN} as nan, ${-Infinity} as least,
      ${true} as yes, ${null} as nothing, ${new Date("1969-12-31T23:59:59.050Z")} as js, 'it''s\t${"?"}' as said`);
  expect(rows).toEqual([
    {
      big: -(2n ** 63n),
      wide: 1e21,
      nan: Number.NaN,
      least: -Infinity,
      yes: true,
      nothing: null,
      js: "1969-12-31 23:59:59.05",
      said: "it's\t?",
    },
  ]);
});

test("a hole takes the type that is written before it", async () => {
  const rows = await db.run(text`
    select DATE '${"2024-02-29"}' as day, TIME '${"05:06:07.5"}' as clock, TIMESTAMP '${"2024-01-01 05:06:07.123456"}' as stamp,
      1 in (${[]}) as none_in, 1 not in (${[]}) as all_out`);
  expect(rows).toEqual([
    { day: "2024-02-29", clock: "05:06:07.5", stamp: "2024-01-01 05:06:07.123456", none_in: false, all_out: true },
  ]);
});

test("JSON is read as its text", async () => {
  const rows = await db.run(text`select parse_json(${'{"a":12345678901234567890}'}) as doc`);
  expect(rows).toEqual([{ doc: '{"a":12345678901234567890}' }]);
});

test("a write gives no rows, however it begins", async () => {
  const table = await db.table("n integer");
  expect(await db.run(`-- First.\ninsert into ${table} values (1)`)).toEqual([]);
  expect(await db.run(`/* Then. */ update ${table} set n = 2`)).toEqual([]);
  expect(await db.run(`select n from ${table}`)).toEqual([{ n: 2 }]);
});

test("a template's names mean what they would if they were pasted", async () => {
  const values = { t: await db.table("n integer"), most: "1" };
  const source = "insert into {{ t }} values (3); select n from sales.{{ t }} limit {{ most }}";
  expect(await db.run(jinja(source, values))).toEqual([{ n: 3 }]);
});

test("a transfer that fails keeps what its `before` deleted, also after a CREATE", async () => {
  const table = await db.table("n integer");
  await db.run(`insert into ${table} values (7)`);
  const before = text`create table if not exists ${ident(table)} (n integer); delete from ${ident(table)}`;
  const failing = `select iif(n = 2000, 1.5, n) as n from (${sqlite.flavour.series(2_000)})`;
  await expect(move(sqlite, db, { query: failing, table, before })).rejects.toThrow(/Row 2,?000 does not fit/);
  expect(await db.run(`select n from ${table}`)).toEqual([{ n: 7 }]);
  expect(await move(sqlite, db, { query: "select 8 as n", table, before })).toBe(1);
  expect(await db.run(`select n from ${table}`)).toEqual([{ n: 8 }]);
});

test.for([
  ["number(5, 1)", "'1.20'", "'1.26'"],
  ["date", "'2026-03-04'", "'2026-03-04 05:00:00'"],
  ["boolean", "1", "2"],
])("a transfer into %s takes %s, and refuses %s", (row) => expectLimit(sqlite, db, row));
