import { expect, test } from "vitest";
import { ident, sql, text } from "zonda";
import { newSqlite, raw, runTask, type Subject, useDatabase } from "./harness.ts";
import { move } from "./transfer.cases.ts";

export function mysqlCases(db: Subject) {
  const other = useDatabase(newSqlite);

  test("its own quotes and comments are read as it reads them", async () => {
    const rows = await db.run(text`
      /*!40101 SET @skipped = 1 */; # it's ${"hidden"};
      set @day = ${"2024-02-28"};
      select 'it\'s; \%\n${"\\n"}' as slashed, "a\";'" as doubled, 5--${2} as sum, /* /* */ @skipped as ran,
        date(@day) + interval '${2}' day as later, timestamp '${"2024-01-01"} 00:00:00.5' as half`);
    expect(rows).toEqual([
      {
        slashed: "it's; \\%\n\\n",
        doubled: "a\";'",
        sum: 7,
        ran: 1,
        later: "2024-03-01",
        half: "2024-01-01 00:00:00.5",
      },
    ]);
  });

  test("a server with no backslash escapes is read that way", async () => {
    const url = `${db.url}?init_command=${encodeURIComponent("SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'")}`;
    expect(await runTask({ db: url }, sql("db", text`select '\n${"x"}\' as "a\"`))).toEqual([{ "a\\": "\\nx\\" }]);
  });

  test.for([
    ["", ";", ""],
    ["DELIMITER $$\n", "$$", "\nDELIMITER ;\n"],
  ])("a procedure's body is part of its statement, and CALL gives its last rows: %j", async ([before, end, after]) => {
    const rows = await db.run(text`${raw(before ?? "")}
      create or replace procedure pick(n int) begin
        declare continue handler for not found begin end;
        if n > 0 then select 'first' as a; end if;
        inner_block: begin select case when n > 0 then n end as b; end inner_block;
      end${raw(`${end}${after}`)}
      call pick(${4})`);
    expect(rows).toEqual([{ b: 4 }]);
  });

  test("its other types are exact", async () => {
    const table = await db.table("big bigint unsigned, bits bit(9), f float, doc json, t time(6), y year, p point");
    const rows = await db.run(text`
      insert into ${ident(table)} values (${2n ** 64n - 1n}, 257, 1.2345678, '{"n": 12345678901234567890}', '-100:00:00.25', 2024, point(1, 2));
      select *, ${new Date("2024-01-01T00:00:00.005Z")} as js from ${ident(table)}`);
    expect(rows).toEqual([
      {
        big: 2n ** 64n - 1n,
        bits: 257,
        f: 1.2345678,
        doc: '{"n": 12345678901234567890}',
        t: "-100:00:00.25",
        y: 2024,
        p: expect.any(Buffer),
        js: "2024-01-01 00:00:00.005",
      },
    ]);
  });

  test("text is not cut short, though the server is not strict", async () => {
    const table = ident(await db.table("a varchar(2)"));
    await expect(db.run(text`insert into ${table} values (${"abc"})`)).rejects.toThrow(/too long/);
  });

  test("what follows a CREATE is still rolled back", async () => {
    await expect(db.run("create table made (a int); insert into made values (1); select nonsense")).rejects.toThrow(
      "nonsense",
    );
    expect(await db.count("made")).toBe(0);
  });

  test("a transfer may create its table, but not truncate it", async () => {
    const load = (before: string) => move(other, db, { query: "select 1 as n", table: "loaded", before });
    expect(await load("create table if not exists loaded (n int); delete from loaded")).toBe(1);
    await expect(load("truncate loaded")).rejects.toThrow(/MySQL commits at this statement.*Use DELETE/);
    expect(await db.count("loaded")).toBe(1);
  });

  test("every keyword can be a name", async () => {
    const words = await db.run("select word from information_schema.keywords where word rlike '^[A-Z_0-9]+$'");
    const names = [...new Set(words.map(({ word }) => String(word)))];
    const rows = await db.run(
      text`select ${names.map((name) => ident(name))} from (select ${names.map((name) => text`7 as ${ident(name)}`)}) t`,
    );
    expect(rows).toEqual([Object.fromEntries(names.map((name) => [name, 7]))]);
  });

  test("a wrong login, and TLS that the server lacks, are errors", async () => {
    const run = (url: string) => runTask({ db: url }, sql("db", "select 1"));
    await expect(run(db.url.replace("root@", "root:wrong@"))).rejects.toThrow(/Can't connect to "db": Access denied/);
    await expect(run(`${db.url}?ssl_mode=REQUIRED`)).rejects.toThrow(/not support secure/);
  });

  test("a template's timestamp is refused if its offset would be dropped", async () => {
    await expect(db.runInTokyo("select cast('{{ logical_date.isoformat() }}' as datetime) as at")).rejects.toThrow(
      /in_timezone\('UTC'\)/,
    );
    const inUtc = "select cast('{{ logical_date.in_timezone('UTC') | ts }}' as datetime) as at";
    expect(await db.runInTokyo(inUtc)).toEqual([{ at: "2026-03-03 15:00:00" }]);
  });
}
