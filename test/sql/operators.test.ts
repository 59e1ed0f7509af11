import { describe, expect, test } from "vitest";
import { dag, ident, jinja, type SqlDriver, sql, type Text, text, transfer } from "zonda";
import { testDag } from "zonda/testing";
import { findClient } from "../../operators/src/client-packages/import-client.ts";
import { BUILT_IN_DRIVERS } from "../../operators/src/sql/built-in-drivers.ts";
import { newSqlite, runTask, useDatabase } from "./harness.ts";

const db = useDatabase(newSqlite);
const x = "x";

describe("at load", () => {
  const load = (query: string | Text) => testDag(dag("d", {}, (d) => d.task("t", sql("nowhere", query))));

  test.for<[string | Text, RegExp]>([
    [text`select "${x}" from t`, /inside "…".*ident\(name\).*single quotes/],
    [text`select \`${x}\` from t`, /inside `…`/],
    [text`do $body$ begin perform f('${x}'); end $body$`, /inside \$body\$….*temporary table/],
    [jinja("select 1;\nselect * from events_{{ ds_nodash | ident }}"), /Line 2 .*touches a word.*\| ident/],
    [text`select * from ${ident(x)}_old`, /touches a word/],
    [text`select ${x}${x}`, /another hole/],
    [text`select x'${x}'`, /has the prefix x/],
    [jinja(`select '{{ run_id | replace("'", "''") }}'`), /line 1: .*Leave the replace out/],
    [jinja(`select '{{ run_id.replace("'", "''") | upper }}'`), /Leave the replace out/],
    [text`select 'a' '${x}'`, /next to another string/],
    [text`select '${ident(x)}'`, /an ident is inside a string/],
    [jinja("select * from {{ table }}", { table: text`${x}` }), /where a table or column is named/],
    [text`select t.${x} from t`, /where a table or column is named/],
    [text`select * from t order by a, ${x} desc`, /where a table or column is named/],
    [text`select a from t order by ${x} collate nocase`, /column is named.*\| ident/],
    [jinja("select a from t group by '{{ params.col }}' union select 1"), /column is named/],
    [text`select a from t group by rollup (a, (${x}))`, /column is named/],
    [text`select sum(a) over (order by ${x} rows 1 preceding) from t`, /column is named/],
    [text`select a, ${x} from t`, /\| ident.*name it with AS/],
    [text`select '{"a": "${x}"}'::jsonb`, /is JSON, where.*jsonb_build_object/],
    [text`select cast('"${x}"' as json)`, /is JSON, where/],
    [text`select jsonb '"${x}"'`, /is JSON, where/],
    [text`select '{${x}}'::text[]`, /is an array.*array\[/],
    [text`insert into t values ('["${x}"]')`, /is JSON or an array/],
    [text`select '[${x},${x})'::daterange`, /is a range/],
    [text`select '(${x},1)'::pair`, /is a row/],
    [text`create view v as select '${x}'`, /CREATE VIEW can't be given values/],
    [text`alter table t add a integer default ${1}`, /ALTER TABLE can't be given values/],
    ["delete from t; commit; insert into t values (1)", /already run in one transaction.*transaction: false/],
    ["select 'a", /' is never closed/],
    [text`select 1\nfrom t`, /a backslash stands outside any string/],
  ])("query %# is refused", async ([query, message]) => {
    await expect(load(query)).rejects.toMatchObject({ name: "DagError", message: expect.stringMatching(message) });
  });

  test.for([
    text`select 1 -- ${x} " '`,
    text`select 'it\'s', ${x} # it's MySQL`,
    text`select (array[${x}])[1], extract(year from ${x}), a is distinct from ${x}`,
    text`select * from t order by ${ident(x)}, ${x} <-> v limit ${1}, ${2}`,
    text`create table ${ident(x)} as select ${x} as a`,
    text`select '${x}'::jsonb, '${x}'::text[], '${x} 12:00'::timestamp at_time, '[INFO] ${x}', '(${x})' as a`,
    text`select ${x} as a, array[1, ${x}, 2] from t order by coalesce(a, ${x}), a in (${x}, 2)`,
    text`with s as (select ${x} from t) insert into u select ${x}, a from s`,
    text`savepoint s; rollback to savepoint s`,
  ])("query %# is left for the connection to decide", async (query) => {
    expect((await load(query)).tasks.t?.error?.message).toMatch(/"nowhere"/);
  });

  test("wrong arguments are named", () => {
    expect(() => sql("db", undefined as never)).toThrow("sql(): the query must be a string or a Text");
    expect(() => sql("db", "", { transactions: false } as never)).toThrow(/Did you mean "transaction"/);
    expect(() => transfer({ from: "a", query: "select 1", to: "b" } as never)).toThrow(
      "transfer(): table is required.",
    );
  });
});

test("a Jinja template's holes are bound, in quotes or not", async () => {
  const query = jinja(
    `select '{{ ds }}' as day, '{{ ds_nodash }}/{{ note }}' as path, {{ logical_date }} as at, 2 in ({{ ids }}) as found,
      {% for name in ["a", "b c"] %}{{ loop.index }} as {{ name | ident }}{% if not loop.last %}, {% endif %}{% endfor %}`,
    { note: "it's", ids: [1, 2] },
  );
  const templated = dag("d", {}, (d) => d.task("t", sql("db", query)));
  const { tasks } = await testDag(templated, { connections: { db: db.url }, logicalDate: "2024-02-29" });
  expect(tasks.t?.error ?? tasks.t?.output).toEqual([
    { day: "2024-02-29", path: "20240229/it's", at: "2024-02-29 00:00:00", found: 1, a: 1, "b c": 2 },
  ]);
});

test("a parameter that no hole fills is refused", async () => {
  await expect(db.run(text`select :day, ${x}`)).rejects.toThrow(/nothing fills :day/);
});

test("ctx.call takes a Text, and refuses a plain string", async () => {
  const calling = dag("d", {}, (d) => {
    d.task("text", (ctx) => ctx.call(sql("db", text`select ${ctx.taskId} as id`)));
    d.task("string", (ctx) => ctx.call(sql("db", `select '${ctx.taskId}'`)));
    d.task("before", (ctx) =>
      ctx.call(transfer({ from: "a", query: text`select 1`, to: "b", table: "t", before: "" })),
    );
  });
  const { tasks } = await testDag(calling, { connections: { db: db.url } });
  expect(tasks.text?.output).toEqual([{ id: "text" }]);
  expect(tasks.string?.error?.message).toMatch(/query of sql\(\) is a plain string/);
  expect(tasks.before?.error?.message).toMatch(/before of transfer\(\) is a plain string/);
});

test("a driver of the user's serves its own type, in its own dialect", async () => {
  const sqlite = BUILT_IN_DRIVERS.find(({ types }) => types.includes("sqlite"))!;
  const numbered: SqlDriver = {
    types: ["numbered"],
    dialect: { ...sqlite.dialect, placeholder: (position) => `?${position}` },
    connect: (connection, signal) => sqlite.connect(connection, signal),
  };
  const connections = { db: db.url.replace('"sqlite"', '"numbered"') };
  const query = text`select ${7}, ${8}`;
  expect(await runTask(connections, sql("db", query, { drivers: [numbered] }))).toEqual([{ "?1": 7, "?2": 8 }]);
  await expect(runTask(connections, sql("db", query))).rejects.toThrow(/type "numbered".*drivers for postgres, mysql/);
});

test("a missing client names its install command, and neither it nor an unknown type is retried", async () => {
  const absent: SqlDriver = {
    ...BUILT_IN_DRIVERS[0],
    types: ["absent"],
    connect: async () => import(findClient("not-installed", "It")),
  };
  const retrying = dag("d", { defaults: { retries: 2 } }, (d) => {
    for (const id of ["absent", "unknown"]) d.task(id, sql(id, "select 1", { drivers: [absent] }));
  });
  const { tasks } = await testDag(retrying, { connections: { absent: "absent://", unknown: "unknown://" } });
  expect(tasks.absent?.error?.message).toMatch(/^Can't connect to "absent": .*npm install not-installed$/);
  expect([tasks.absent?.attempts, tasks.unknown?.attempts]).toEqual([1, 1]);
});
