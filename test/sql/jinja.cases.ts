import { expect, test } from "vitest";
import { type Hole, jinja, text } from "zonda";
import type { Subject } from "./harness.ts";

export function jinjaCases(db: Subject) {
  const run = (source: string, values: Record<string, Hole> = {}) => db.run(jinja(source, values));

  test("a string is refused where it could be a value or a column, and nothing is deleted", async () => {
    const t = await db.table("created_at varchar(10)");
    await db.run(`insert into ${t} values ('2020-01-01'), ('2021-01-01'), ('2026-03-04')`);
    const remove = (hole: string) => run(`delete from ${t} where ${hole} >= '2026-03-04'`, { x: "created_at" });
    await expect(remove("{{ x }}")).rejects.toThrow(/Line 1 .*"created_at".*'\{\{ x \}\}'.*\{\{ x \| ident \}\}/);
    expect(await db.count(t)).toBe(3);
    await remove("{{ x | ident }}");
    expect(await db.count(t)).toBe(2);
  });

  test.for([
    ["select {{ x }} from t", "a"],
    ["select max({{ x }}) as m from t", "a"],
    ["select 1 from t where a in ({{ x }})", "1, 2"],
    ["select 1 from t where a = {{ x }}", "'quoted'"],
    ["select 1 from t where {{ x }}", "true"],
    ["select 1 from t where a = {{ x }}", ""],
    ["select 1 from t where a = {{ x }}", "007"],
    ["select 1 from t order by a {{ x }}", "desc"],
    ["select 1 from t where a is distinct from {{ x }}", "a"],
    ["select a is distinct from b, {{ x }} as c from t", "a"],
    ["update t set a = {{ x }}", "b"],
    ["insert into t (a, b) values (1, {{ x }})", "b"],
    ["select 1 from t, {{ x }}", "u; drop table t"],
  ])("%s is refused with %j", async ([source = "", x]) => {
    await expect(run(source, { x })).rejects.toThrow("could be meant as a value or as SQL");
  });

  test("a list that brings its own quotes is not taken for one value", async () => {
    const outside = (list: string) => run(`select 1 as n where 'a' not in (${list})`, { x: "a,b" });
    await expect(outside(`'{{ x | replace(",", "','") }}'`)).rejects.toThrow("a list with its own quotes");
    expect(await outside("{{ x.split(',') }}")).toEqual([]);
  });

  test("a number that is text is a number, with all its digits", async () => {
    const rows = await run(
      `select {{ ten }} > {{ nine }} as more, {{ big }} as big, 1 -{{ minus }} as two, 5 / {{ two }} = 2.5 as half,
        5 / {{ 4 / 2 }} = 2.5 as also, {{ small }} < 1 as small, 10 in ({{ ten }}) as found limit {{ nine }}`,
      { ten: "10", nine: " 9\n", big: "9007199254740993", minus: "-1", two: "2.0", small: "1e-07" },
    );
    const yes = db.flavour.truth;
    expect(rows).toEqual([{ more: yes, big: 2n ** 53n + 1n, two: 2, half: yes, also: yes, small: yes, found: yes }]);
    const price = "-0.123456789012345678901230";
    const exact = db.connection.type === "sqlite" ? Number(price) : price;
    expect(await run("select {{ price }} as price", { price })).toEqual([{ price: exact }]);
  });

  test("dates, booleans, none and lists are bound, and so is any string in a hole of text", async () => {
    const rows = await db.runInTokyo(
      `select {{ ds }} as a, {{ ds_nodash }} as b, {{ ts }} as c, {{ ts_nodash }} as d, {{ ts_nodash_with_tz }} as e,
        {{ macros.ds_add(ds, 1) }} as f, {{ true }} as g, {{ none }} as h where 'x' in ({{ ['x', 'y'] }})`,
    );
    expect(rows).toEqual([
      {
        a: "2026-03-04",
        b: 20_260_304,
        c: "2026-03-03T15:00:00+00:00",
        d: "20260303T150000",
        e: "20260303T150000+0000",
        f: "2026-03-05",
        g: db.flavour.truth,
        h: null,
      },
    ]);
    expect(await run("select {{ inner }} as a", { inner: text`${"word"}` })).toEqual([{ a: "word" }]);
  });

  test("where only a name can stand, a plain one means what it would if it were pasted", async () => {
    const t = await db.table("n integer");
    const schema = { postgres: "Public", sqlite: "main" }[db.connection.type] ?? db.connection.schema;
    const quote = /mysql|mariadb/.test(db.connection.type) ? "`" : '"';
    const rows = await run(
      `drop table if exists {{ t }}_{{ day }};
      create table if not exists {{ schema }}.{{ t }}_{{ day }} ({{ a }} integer, {{ b }} integer);
      create index {{ t }}_ix on {{ t }}_{{ day }} ({{ a }});
      insert into {{ schema ~ '.' ~ t }}_{{ day }} ({{ a }}, {{ b }}) values (1, 0), ({{ 2 }}, 0);
      update ${t}_{{ day }} set {{ a }} = amount + 1, {{ b }} = {{ 7 }};
      insert into {{ t }} values (5);
      with {{ w }} as (select * from ${quote}${t}_{{ day }}${quote})
      select o.{{ a }} as {{ w }}, n from {{ w }} o, {{ t }} order by {{ b }}, {{ a }} desc`,
      { t, schema, day: "20260304", a: "Amount", b: "order", w: "recent" },
    );
    expect(rows).toEqual([
      { recent: 3, n: 5 },
      { recent: 2, n: 5 },
    ]);
    expect(await db.count(`${t}_20260304`)).toBe(2);
  });

  test.for<[string, Hole]>([
    ["select * from {{ x }}", "t; drop table t"],
    ["select * from {{ x }}", "t\n"],
    ["select * from {{ x }}", null],
    ["select * from t_{{ x }}", "2026-03-04"],
    ["select * from t_{{ x }}", "a.b"],
    ["select * from `{{ x }}`", "t` -- "],
    ["select * from t order by {{ x }}", 1],
    ["select * from t group by {{ x }}", ["a"]],
    ["select {{ x }} from t", ["a"]],
    ["select {{ x }}.5", 1],
  ])("%s takes no %j", async ([source, x]) => {
    await expect(run(source, { x })).rejects.toThrow(/a table or column is named.*\| ident/);
  });

  test("a name is never a keyword", async () => {
    const t = await db.table("a integer, b integer");
    await expect(run(`alter table ${t} {{ x }} b`, { x: "drop" })).rejects.toThrow(/syntax/);
    await expect(run(`select a from ${t} order by {{ x }}`, { x: "null" })).rejects.toThrow(/column/);
  });
}
