import { expect, test } from "vitest";
import { ident, sql, text } from "zonda";
import { postgresDialect } from "../../operators/src/postgres/dialect.ts";
import { runTask, type Subject } from "./harness.ts";
import { move } from "./transfer.cases.ts";

export function postgresCases(db: Subject, mariadb: Subject) {
  test("its own quotes and comments are read as it reads them", async () => {
    const rows = await db.run(text`
      create function pg_temp.twice(text) returns text as $body$ select $1 || $1; -- it's $$ $body$ language sql;
      create function sign_of(n int) returns int begin atomic select 1; select case when n < 0 then -1 end; end;
      /* outer /* inner; */ ${"hidden"}; */
      select pg_temp.twice(${"a"}) as twice, sign_of(${-3}) as sign, E'\'\n\x41\u00e9${"\\n"}' as escaped,
        'c:\ ${"dir"}' as plain, '{"k": 1}'::jsonb ? ${"k"} as has, 5 # 1 as xor, (array[${[7, 8]}])[${2}] as picked`);
    expect(rows).toEqual([
      { twice: "aa", sign: -1, escaped: "'\nAé\\n", plain: "c:\\ dir", has: true, xor: 4, picked: 8 },
    ]);
  });

  test("a string takes its type from its place, and is text where that says nothing", async () => {
    const day = "2024-02-29";
    const rows = await db.run(text`
      select '${day}'::date + ${1} as next, timestamp with time zone '${day} 12:00+02' as zoned,
        (timestamp '${day}' + interval '${3} days') at time zone '${"Asia/Tokyo"}' as shifted,
        jsonb_build_object('day', '${day}', 'n', ${1}) as doc, concat(${"a"}, ${null}, ${2}) as joined`);
    expect(rows).toEqual([
      {
        next: "2024-03-01",
        zoned: "2024-02-29T10:00:00Z",
        shifted: "2024-03-02T15:00:00Z",
        doc: '{"n": 1, "day": "2024-02-29"}',
        joined: "a2",
      },
    ]);
    await expect(db.run(text`select interval '${3}' day`)).rejects.toThrow(/unit of an interval inside its quotes/);
    await expect(db.run(text`select 1 = any(${[1]})`)).rejects.toThrow(/a list is not an array/);
  });

  test("a date in the DAG's zone is the right day and the right instant, in quotes or not", async () => {
    const rows = await db.runInTokyo(`
      select '{{ data_interval_start }}'::date as a, DATE '{{ logical_date }}' as b, {{ logical_date }}::date as c,
        {{ logical_date }}::timestamptz as at
      from (select date '2026-03-04' as d) t where d = '{{ logical_date }}' and d = {{ logical_date }} and d in ({{ [logical_date] }})`);
    expect(rows).toEqual([{ a: "2026-03-04", b: "2026-03-04", c: "2026-03-04", at: "2026-03-03T15:00:00Z" }]);
  });

  test("an expression with holes can be selected and grouped by, and equal values elsewhere keep their own types", async () => {
    const [g, at] = ["month", "2026-03-04 05:06:07"];
    const from = text`from (values (timestamp '2026-03-04', 3), ('2026-03-05', 5)) t (d, n)`;
    const rows = await db.run(text`
      select date_trunc(${g}, d) as m, n % ${2} as odd, count(*) as n, ${at}::date as day, ${at}::timestamp as at ${from}
      group by DATE_TRUNC(${g}, d), rollup(n % ${2}), date_trunc(${"year"}, d) having n % ${2} = 1 order by date_trunc(${g}, d) desc`);
    expect(rows).toEqual([{ m: "2026-03-01 00:00:00", odd: 1, n: 2, day: "2026-03-04", at }]);
    const distinct = text`select distinct on (date_trunc('${g}', d)) n ${from} order by date_trunc('${g}', d), n`;
    expect(await db.run(distinct)).toEqual([{ n: 3 }]);
  });

  test("an instant is in UTC to the microsecond, whatever the session's zone", async () => {
    const rows = await db.run(`
      set time zone 'Asia/Kolkata';
      select timestamptz '2024-01-01 00:00:00.000001+00' as now, timestamptz '1800-01-01 00:00+00' as old,
        timestamptz 'infinity' as never, '{"n": 12345678901234567890}'::json as doc, 'NaN'::float8 as nan`);
    expect(rows).toEqual([
      {
        now: "2024-01-01T00:00:00.000001Z",
        old: "1800-01-01T00:00:00Z",
        never: "infinity",
        doc: '{"n": 12345678901234567890}',
        nan: Number.NaN,
      },
    ]);
  });

  test("an instant goes to MariaDB and back", async () => {
    const query = "select timestamptz '2024-06-01 02:00:00.123456+02' as at";
    const [there, back] = [await mariadb.table("at timestamp(6)"), await db.table("at timestamptz")];
    await move(db, mariadb, { query, table: there });
    await move(mariadb, db, { query: `select at from ${there}`, table: back });
    expect(await db.run(`select at from ${back}`)).toEqual([{ at: "2024-06-01T00:00:00.123456Z" }]);
    await expect(move(db, mariadb, { query, table: await mariadb.table("at datetime") })).rejects.toThrow(
      /keeps 0 digits/,
    );
    await expect(move(db, mariadb, { query, table: await mariadb.table("at date") })).rejects.toThrow(/no time of day/);
  });

  test("a constraint that is checked at the commit fails the task", async () => {
    const table = await db.table("a integer unique deferrable initially deferred");
    await expect(db.run(`insert into ${table} values (1), (1)`)).rejects.toThrow(/The commit failed[^]*\(a\)=\(1\)/);
  });

  test("VACUUM runs with no transaction", async () => {
    const script = sql("db", text`vacuum ${ident(await db.table("a integer"))}; select ${"a"} is null as no`, {
      transaction: false,
    });
    expect(await runTask({ db: db.url }, script)).toEqual([{ no: false }]);
  });

  test("a lost connection is an error", async () => {
    await expect(db.run("select pg_terminate_backend(pg_backend_pid())")).rejects.toThrow(/terminating connection/);
  });

  test("exactly the keywords that the server would quote are quoted", async () => {
    const rows = await db.run("select word, quote_ident(word) as quoted from pg_get_keywords() where word !~ '^json'");
    expect(rows.map(({ word }) => postgresDialect().quoteName(String(word)))).toEqual(rows.map(({ quoted }) => quoted));
  });

  test("the connection's extras are read", async () => {
    const options = encodeURIComponent(
      "-c search_path=other -c standard_conforming_strings=off -c escape_string_warning=off",
    );
    const script = text`select current_setting('application_name') as app, current_setting('search_path') as path, '\'${"a"}' as s -- '`;
    expect(await runTask({ db: `${db.url}?application_name=nightly&options=${options}` }, sql("db", script))).toEqual([
      { app: "nightly", path: "other", s: "'a" },
    ]);
    await expect(runTask({ db: `${db.url}?sslmode=require` }, sql("db", "select 1"))).rejects.toThrow(
      /not support SSL/,
    );
    await expect(runTask({ db: `${db.url}?sslmode=requre` }, sql("db", "select 1"))).rejects.toThrow(/must be one of/);
  });
}
