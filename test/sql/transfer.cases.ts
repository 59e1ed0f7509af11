import { expect, test } from "vitest";
import { type Hole, ident, type TransferOptions, text, transfer } from "zonda";
import { newSqlite, type Overrides, raw, runTask, type Subject, useDatabase } from "./harness.ts";

export function move(from: Subject, to: Subject, options: Omit<TransferOptions, "from" | "to">, overrides?: Overrides) {
  const drivers = [from, to].flatMap(({ flavour }) => flavour.drivers ?? []);
  return runTask({ from: from.url, to: to.url }, transfer({ from: "from", to: "to", drivers, ...options }), overrides);
}

/** Fills a table of one database, moves it to the other, and expects the same values there. */
export async function expectExactTransfer(from: Subject, to: Subject) {
  const make = (db: Subject) => {
    const { decimal, timestamp, float, bytes, text: long } = db.flavour.types;
    return db.table(
      `id integer, big bigint, price ${decimal}, day date, at ${timestamp}, ratio ${float}, data ${bytes}, yes boolean, note ${long}`,
    );
  };
  const [source, table] = [await make(from), await make(to)];
  const full = {
    id: 1,
    big: -(2n ** 63n),
    price: "-123456789012345678901234567890.0000000001",
    day: "0999-12-31",
    at: "2024-10-27 01:30:00.999999",
    ratio: 1e-300 / 3,
    data: Buffer.from([0, 92, 255]),
    yes: true,
    note: " \\N ' \" 😀 \r\n",
  };
  const empty = { ...Object.fromEntries(Object.keys(full).map((name) => [name, null])), id: 2 };
  await from.run(text`insert into ${ident(source)} values ${[Object.values(full), Object.values(empty)] as Hole[]}`);
  expect(await move(from, to, { query: `select * from ${source}`, table })).toBe(2);
  expect(await to.run(`select * from ${table} order by id`)).toEqual([{ ...full, yes: to.flavour.truth }, empty]);
}

/** A column of the type takes the first value, and refuses the second. Each is SQL for `from`. */
export async function expectLimit(from: Subject, to: Subject, [type, kept, lost]: readonly string[]) {
  const table = await to.table(`v ${type}`);
  expect(await move(from, to, { query: `select ${kept} as v`, table })).toBe(1);
  const refused = move(from, to, { query: `select ${lost} as v`, table });
  await expect(refused).rejects.toThrow(/^Row 1 does not fit|Data truncated for column 'v'/);
  expect(await to.count(table)).toBe(1);
}

export function transferCases(db: Subject) {
  const other = useDatabase(newSqlite);

  test("values are exact on the way in", () => expectExactTransfer(other, db));
  test("values are exact on the way out", () => expectExactTransfer(db, other));

  test("many rows go out and come back, with progress", async () => {
    const [there, back] = [await other.table("n integer"), await db.table("extra integer default 7, n integer")];
    const progress: number[][] = [];
    const out = { query: db.flavour.series(25_001), table: there, expectedRows: 25_001 };
    expect(await move(db, other, out, { progress: (...told) => progress.push(told) })).toBe(25_001);
    expect([progress[0], progress.at(-1)]).toEqual([
      [1_000, 25_001],
      [25_001, 25_001],
    ]);
    expect(await move(other, db, { query: `select n as "N" from ${there}`, table: back })).toBe(25_001);
    expect(await db.run(`select count(distinct n) as n, max(n) as top, min(extra) as extra from ${back}`)).toEqual([
      { n: 25_001, top: 25_001, extra: 7 },
    ]);
  });

  test("with before, a second run repeats nothing, and a failed one changes nothing", async () => {
    const table = await db.table("n integer primary key, day date");
    const load = (day: string, numbers: string) =>
      move(other, db, {
        query: text`select n, ${day} as day from (${raw(numbers)})`,
        table,
        before: text`delete from ${ident(table)} where day = ${day}`,
      });
    await load("2024-01-01", other.flavour.series(3));
    await load("2024-01-01", other.flavour.series(5));
    expect(await db.count(table)).toBe(5);
    const repeatsOne = `${other.flavour.series(2_500)} union all select 1`;
    await expect(load("2024-01-01", repeatsOne)).rejects.toThrow(/Inserting rows 2001 to 2501 into \w+ failed in "to"/);
    expect(await db.count(table)).toBe(5);
    expect(await load("2024-01-01", "select 1 as n where false")).toBe(0);
    expect(await db.count(table)).toBe(0);
  });

  test.for(["in", "out"])("a cancel on the way %s leaves the target as it was", async (way) => {
    const [from, to] = way === "in" ? [other, db] : [db, other];
    const table = await to.table("n integer");
    await to.run(`insert into ${table} values (0)`);
    const cancel = new AbortController();
    const progress = (done: number) => done >= 3_000 && cancel.abort(new Error("Cancelled by the test"));
    const endless = { query: from.flavour.series(100_000_000), table, before: `delete from ${table}` };
    await expect(move(from, to, endless, { signal: cancel.signal, progress })).rejects.toThrow("Cancelled by the test");
    expect(await to.run(`select n from ${table}`)).toEqual([{ n: 0 }]);
  });

  test("a decimal that its column would round is refused", async () => {
    const table = await db.table("price decimal(30, 2)");
    const query = "select '1.50' as price union all select '12345678901234567890.125'";
    await expect(move(other, db, { query, table })).rejects.toThrow(/Row 2 does not fit \w+: the column "price" keeps/);
  });

  test("a number that a float column would round is refused", async () => {
    const table = await db.table(`x ${db.flavour.types.float}`);
    const put = (value: string) => move(other, db, { query: `select ${value} as x`, table });
    for (const value of ["9007199254740993", "'0.12345678901234567891'", "'1e-400'"]) {
      await expect(put(value)).rejects.toThrow(/Row 1 does not fit \w+: the column "x" is a 64-bit float/);
    }
    expect(await put("'19.90' as x union all select '0.00' union all select 1.0 / 3")).toBe(3);
    expect(await db.run(`select x from ${table} order by x`)).toEqual([{ x: 0 }, { x: 1 / 3 }, { x: 19.9 }]);
  });

  test("a narrow float column keeps a number's digits, or refuses it", async () => {
    const table = await db.table("x float4");
    const put = (value: number) => move(other, db, { query: `select ${value} as x`, table });
    await put(0.1);
    expect(await db.run(`select x from ${table}`)).toEqual([{ x: 0.1 }]);
    for (const value of [16_777_217, 0.123456789]) {
      // Every float of SQLite's has 64 bits.
      if (db.connection.type === "sqlite") expect(await put(value)).toBe(1);
      else await expect(put(value)).rejects.toThrow("is a 32-bit float");
    }
  });

  test("a float goes into a text column with all its digits", async () => {
    const table = await db.table(`v ${db.flavour.types.text}`);
    await move(other, db, { query: "select 0.1 + 0.2 as v", table });
    expect(await db.run(`select v from ${table}`)).toEqual([{ v: "0.30000000000000004" }]);
  });

  test("an identity column keeps its values, and goes on after them", async () => {
    const identity = { postgres: "generated always as identity", sqlite: "autoincrement" }[db.connection.type];
    const table = await db.table(`id integer primary key ${identity ?? "auto_increment"}, n integer`);
    await move(other, db, { query: "select 7 as id union all select 0", table });
    await db.run(`insert into ${table} (n) values (1)`);
    expect(await db.run(`select id from ${table} order by id`)).toEqual([{ id: 0 }, { id: 7 }, { id: 8 }]);
  });

  test("mistakes are named", async () => {
    const table = await db.table("n integer");
    await expect(move(other, db, { query: "select 1 as m", table })).rejects.toThrow(/column "m", and \w+ has only n/);
    await expect(move(other, db, { query: "select 1 as n, 2 as N", table })).rejects.toThrow(/two columns named "n"/);
    await expect(move(other, db, { query: "create table t (a)", table })).rejects.toThrow(/one that gives rows/);
    await expect(move(other, db, { query: "select 1", table: "nowhere" })).rejects.toThrow(/columns of nowhere/);
    await expect(move(db, db, { query: "select 1 as n", table })).rejects.toThrow(/one database/);
  });
}
