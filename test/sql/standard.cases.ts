import { expect, onTestFinished, test } from "vitest";
import { type Hole, ident, text } from "zonda";
import { newSqlite, raw, type Subject, useDatabase } from "./harness.ts";
import { move } from "./transfer.cases.ts";

const EXACT = {
  big: 2n ** 63n - 1n,
  price: "-1234567890123456789012345678.0000000001",
  stamp: "2024-03-10 02:30:00.123",
  ratio: 0.1 + 0.2,
  bits: Buffer.from([0, 255, 39]),
  note: " \\N ' \" 😀 \r\n;",
};

function exactTable(db: Subject) {
  const { bigint = "bigint", decimal, timestamp, float, bytes, text: long } = db.flavour.types;
  return db.table(
    `id integer, big ${bigint}, price ${decimal}, stamp ${timestamp}, ratio ${float}, bits ${bytes}, note ${long}`,
  );
}

/** Cases in SQL that every database reads. */
export function standardCases(db: Subject) {
  const other = useDatabase(newSqlite);
  const exactValues = () => ({ ...EXACT, price: db.flavour.widestDecimal ?? EXACT.price });

  test("a string is only ever a value", async () => {
    const table = ident(await db.table(`id integer, note ${db.flavour.shortText ?? db.flavour.types.text}`));
    const strings = ["'; drop table t --", "\\'", '"]', "? :1 @p1 $1", "\nGO\n/\n", "/* 😀", "null"];
    const inserts = strings.map((note, id) => text`insert into ${table} values (${id}, ${note});`);
    await db.run(inserts.reduce((script, insert) => text`${script} ${insert}`));
    const rows = await db.run(text`select note from ${table} where note in (${strings}) order by id`);
    expect(rows).toEqual(strings.map((note) => ({ note })));
    expect(await db.run(text`select id from ${table} where note like '%${"drop"}%'`)).toEqual([{ id: 0 }]);
  });

  test("a name is only ever a name", async () => {
    const [spaced, reserved] = [ident("two words; --]"), ident("order")];
    const table = ident(`${await db.table("id integer")} b`);
    await db.run(text`create table ${table} (${spaced} integer, ${reserved} integer)`);
    const rows = await db.run(text`insert into ${table} values (1, 2); select ${spaced}, ${reserved} from ${table}`);
    expect(rows).toEqual([{ "two words; --]": 1, order: 2 }]);
  });

  test("bound values are exact", async () => {
    const exact = exactValues();
    const table = ident(await exactTable(db));
    const { needsCasts, types } = db.flavour;
    const as = (value: Hole, type: string) => (needsCasts ? text`cast(${value} as ${raw(type)})` : value);
    const row = { id: 1, ...exact, price: as(exact.price, types.decimal), stamp: as(exact.stamp, types.timestamp) };
    await db.run(text`insert into ${table} values (${Object.values(row)})`);
    expect(await db.run(text`select * from ${table} where big = ${exact.big}`)).toEqual([{ id: 1, ...exact }]);
  });

  test("values are exact in a transfer in and out", async () => {
    const exact = exactValues();
    const [start, there, back] = [await exactTable(other), await exactTable(db), await exactTable(other)];
    const rows = [
      { id: 1, ...exact },
      { id: 2, ...Object.fromEntries(Object.keys(exact).map((name) => [name, null])) },
    ];
    await other.run(text`insert into ${ident(start)} values ${rows.map((row) => Object.values(row))}`);
    await move(other, db, { query: `select * from ${start}`, table: there });
    await move(db, other, { query: `select * from ${there}`, table: back });
    expect(await other.run(`select * from ${back} order by id`)).toEqual(rows);
  });

  test("a transfer moves more rows than one insert takes", async () => {
    const [there, back] = [await db.table("n integer"), await other.table("n integer")];
    expect(await move(other, db, { query: other.flavour.series(2_501), table: there })).toBe(2_501);
    expect(await move(db, other, { query: `select n from ${there}`, table: back })).toBe(2_501);
    expect(await other.run(`select count(distinct n) as n from ${back}`)).toEqual([{ n: 2_501 }]);
  });

  test("a failure rolls back", async () => {
    const table = await db.table("n integer");
    await expect(db.run(`insert into ${table} values (1); select 1 / nonsense from ${table}`)).rejects.toThrow(
      /failed in "db"/,
    );
    if (!db.flavour.lacksRollback) expect(await db.count(table)).toBe(0);
  });
}

export function cancelCase(db: Subject) {
  test("a cancel ends a statement", async () => {
    const { endless, countEndless } = db.flavour;
    const cancel = new AbortController();
    onTestFinished(() => cancel.abort());
    const stopped = db.run(endless, { signal: cancel.signal }).catch((error) => error.message);
    if (countEndless) await expect.poll(() => db.run(countEndless)).toEqual([{ n: 1 }]);
    cancel.abort(new Error("Cancelled by the test"));
    expect(await stopped).toBe("Cancelled by the test");
    if (countEndless) await expect.poll(() => db.run(countEndless)).toEqual([{ n: 0 }]);
  });
}
