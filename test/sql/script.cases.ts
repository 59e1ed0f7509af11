import { testSqlConnection } from "@zonda/operators/test-databases";
import { expect, onTestFinished, test } from "vitest";
import { sql } from "zonda";
import { runTask, type Subject } from "./harness.ts";

export function scriptCases(db: Subject) {
  test("the connection can be tested", async () => {
    await db.table("a integer");
    await expect(testSqlConnection(db.connection, new AbortController().signal)).resolves.toBeUndefined();
  });

  test("the output is the last statement's rows, from a file as Windows saves it", async () => {
    const table = await db.table("a varchar(20)");
    const script = `\ufeffBEGIN;\r\nselect 1; -- it's; here\r\ninsert into ${table} values ('a;b');;\r\n/* ; */ select a from ${table};\r\nCOMMIT;\r\n-- the end`;
    expect(await db.run(script)).toEqual([{ a: "a;b" }]);
    expect(await db.run(`select 1; delete from ${table}`)).toEqual([]);
    expect(await db.run("-- nothing today")).toEqual([]);
  });

  test("a failure names its statement and line, and nothing is kept", async () => {
    const table = await db.table("a integer primary key");
    const failed = db.run(`insert into ${table} values (1);\n\n-- Again.\ninsert into ${table}\nvalues (1);\nselect 1`);
    await expect(failed).rejects.toThrow(
      /^Statement 2 of 3, on line 4, failed in "db": .*(unique|duplicate)[^]*4 \| insert into/i,
    );
    expect(await db.count(table)).toBe(0);
  });

  test("with no transaction, what came before a failure is kept", async () => {
    const table = await db.table("a integer");
    const script = sql("db", `insert into ${table} values (1); select nonsense`, { transaction: false });
    await expect(runTask({ db: db.url }, script)).rejects.toThrow(/Statement 2 of 2/);
    expect(await db.count(table)).toBe(1);
  });

  test("columns of one name are refused", async () => {
    await expect(db.run("select 1 as id, 2 as id")).rejects.toThrow(/two columns named "id"/);
  });

  test("rows too large for an output are refused long before their end, and nothing is kept", async () => {
    const table = await db.table("a integer");
    const wide = `select n, '${"x".repeat(2_000)}' as filler from (${db.flavour.series(100_000_000)}) s`;
    await expect(db.run(`insert into ${table} values (1); ${wide}`)).rejects.toThrow(/limit of 32 MiB.*transfer/);
    expect(await db.count(table)).toBe(0);
  });

  test("a cancel stops the statement and rolls back", async () => {
    const { endless, countEndless } = db.flavour;
    const table = await db.table("a integer primary key");
    const cancel = new AbortController();
    onTestFinished(() => cancel.abort());
    const running = db.run(`insert into ${table} values (1); ${endless}`, { signal: cancel.signal });
    const stopped = running.catch((error) => error.message);
    if (countEndless) await expect.poll(() => db.run(countEndless)).toEqual([{ n: 1 }]);
    else await expect.poll(() => db.isWriting()).toBe(true);
    cancel.abort(new Error("Cancelled by the test"));
    expect(await stopped).toBe("Cancelled by the test");
    if (countEndless) await expect.poll(() => db.run(countEndless)).toEqual([{ n: 0 }]);
    // This needs the locks that it held, and its row gone.
    expect(await db.run(`insert into ${table} values (1); select a from ${table}`)).toEqual([{ a: 1 }]);
  });

  test("tasks that write at once wait for each other", async () => {
    const table = await db.table("a integer");
    await db.run(`insert into ${table} values (0)`);
    await Promise.all([1, 2, 3, 4].map(() => db.run(`select a from ${table}; update ${table} set a = a + 1`)));
    expect(await db.run(`select a from ${table}`)).toEqual([{ a: 4 }]);
  });
}
