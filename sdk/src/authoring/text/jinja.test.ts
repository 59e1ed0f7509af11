import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { callDag } from "../../fixtures/call-dag.ts";
import { parts, script } from "../../fixtures/kept-text.ts";
import { loadErrorOf } from "../../fixtures/load-error.ts";
import { drawn, rendered } from "../../fixtures/render.ts";
import { runDag } from "../../fixtures/run-dag.ts";
import { runTask } from "../../fixtures/run-task.ts";
import { dag, file, ident, jinja, text } from "../../index.ts";
import { manifestOf } from "../manifest.ts";

describe("each {{ }} is a hole", () => {
  test.each([
    ["a {{ x }} '{{ 'b' }}'", "a [X] '[b]'"],
    ["{% for n in [1, 2] %}{{ x }}{{ n }}{% if not loop.last %},{% endif %}{% endfor %}", "[X][1],[X][2]"],
    ["{% for n in [1, 2] %}a{{ n }}{% break %}{% endfor %}", "a[1]"],
    ["{% set w %}where {{ x }}{% endset %}{{ w }} {{ w }}", "where [X] where [X]"],
    ["{% macro m(a, b=2) %} f({{ a }}, {{ b }}) {% endmacro %}{{ m(m(x) | trim) }}", " f(f([X], [2]), [2]) "],
    ["{% macro m() %}({{ caller() }}){% endmacro %}{% call m() %}a {{ x }}{% endcall %}", "(a [X])"],
    ["{% macro m() %}{% endmacro %}a{{ m() }}{{ x if false }}b", "ab"],
    ["{% set w %}a {{ x }}{% endset %}{{ w ~ x }} {{ w | lower }} {{ w[:1] }}", "[a XX] [a x] [a]"],
    ["{{ x | safe }} {{ x | string }} {{ [x, x] | join(', ') }}", "[X] [X] [X, X]"],
    ["select {{ [x, x] | join | string }}", "select [XX]"],
    ["{{ x | ident }} {{ [x, 'y'] | ident }} {{ (x ~ '_tmp') | ident }}", "<X> <X> <y> <X_tmp>"],
    ["{% macro t(n) %}{{ n | ident }}{% endmacro %}from {{ t(x) }}", "from <X>"],
  ])("%s", async (source, expected) => {
    expect(await drawn(source, { x: "X" })).toBe(expected);
  });

  test("a Text among the values nests as text", async () => {
    const values = { where: text`where a = ${1}`, columns: [ident("a"), ident("b")], inner: jinja("{{ ds }}!") };
    expect(await drawn("{{ columns }} {{ where }} {{ inner }}", values)).toBe("<a> <b> where a = [1] [2024-02-29]!");
  });

  test.each([
    "{{ x | ident | upper }}",
    "{{ (x | ident) ~ 'a' }}",
    "{{ [x] | map('ident') | join }}",
    "{{ x | ident | title }}",
  ])("%s is refused, and is not quietly a constant", async (source) => {
    await expect(drawn(source, { x: "X" })).rejects.toThrow("ident must be the last filter");
  });

  test("a value keeps its type", async () => {
    const values = { n: 1.5, big: 2n ** 63n, list: [1, "a", new Date(0)], no: false, nothing: null };
    const source =
      "{{ n }}{{ n * 2 }}{{ big }}{{ big + 1 }}{{ list }}{{ list[:2] }}{{ no }}{{ nothing }}{{ list[2] }}{{ list[2].date() }}";
    const { output } = await runTask(parts(jinja(source, values)));
    expect(output.map(({ value }) => value)).toEqual([
      1.5,
      3,
      values.big,
      values.big + 1n,
      values.list,
      [1, "a"],
      false,
      null,
      new Date(0),
      "1970-01-01",
    ]);
  });

  test("no value adds to the author's text, or is rendered again", async () => {
    const source =
      "{% macro m(v) %}({{ v }}){% endmacro %}{% set s %}{{ m(x) }}{% endset %}{% for i in [s, x] %}{{ i }};{% endfor %}";
    const syntax = fc.constantFrom("{{ ds }}", "{% if x %}", "{#", "}}", "\0", "\ud800", "\r\n", "'", "\\");
    const hostile = fc.array(fc.oneof(syntax, fc.string({ unit: "binary" }))).map((each) => each.join(""));
    const words = (text) => ({ type: "text", text });
    await fc.assert(
      fc.asyncProperty(hostile, async (x) => {
        const value = { type: "value", value: x, shown: x };
        expect((await runTask(parts(jinja(source, { x })))).output).toEqual([
          words("("),
          value,
          words(");"),
          value,
          words(";"),
        ]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("a Ref among the values adds an edge", async () => {
    const { outputs } = await runDag((d) => {
      const a = d.task("a", () => new Set(["x", "y"]));
      d.task("b", script({ code: jinja("{% for n in names %}{{ n }}{% endfor %}", { names: a.output }) }));
    });
    expect(outputs.b).toBe("[x][y]");
  });
});

describe("at load", () => {
  test.each([
    ["a\n{{ ds ds }}", 'line 2: did not expect "ds" in {{ ds ds }}.'],
    ["\n\n{{ }}", 'line 3: did not expect "}}"'],
    ["{% if true %}\n{% for a in [] %}{% endfor %}\n", "line 1: {% if %} has no {% endif %}."],
    ["{% if true %}\n{% endfor %}", 'line 2: did not expect "endfor"'],
    ["\necho ${#list[@]}", "line 2: {# has no #}. If it is no Jinja, put it between {% raw %}"],
    ["{{ .State }}", 'line 1: did not expect "."'],
    ["{# a\nb #}{{ a ? b }}", "line 2: {{ a ? b }} can't be read. Unexpected character: ?"],
    ["{% if true %}\n{% elif ds | uper %}{% endif %}", 'line 2: there is no filter "uper". Did you mean "upper"?'],
    ["{{ ds is defind }}", 'there is no test "defind". Did you mean "defined"?'],
    ["\n{% if false %}{{ ds_nodsh }}{% endif %}", 'line 2: ds_nodsh is undefined. Did you mean "ds_nodash"?'],
    ["{% filter upper %}a{% endfilter %}", "{% filter %} would make one value"],
    ["{% include 'a.sql' %}", "pass a file() in values"],
    ["where id IN (\n{{ params.ids | join(', ') }})", "line 2: join makes one value"],
    ["where id in ('{{ \"', '\".join(params.ids) }}')", "join makes one value"],
    ["select {{ params.columns | join(', ') }}", "join makes one value"],
    ["{% break %}", 'did not expect "break"'],
    ["\n{{ params.n | round(0, 'floor', 1) }}", "line 2: round(): there are too many arguments"],
    ["{{ params.n | round(method='flor') }}", 'must be one of "common", "ceil", "floor"'],
    ["{{ params.s | replace(params.t) }}", 'the argument "new" is missing'],
    ["{{ params.list | sort(revers=true) }}", 'no argument "revers". Did you mean "reverse"?'],
    ["{{ params.list | map('uper') }}", 'there is no filter "uper"'],
    ["{{ params.list | selectattr('a', 'equalto') }}", 'the argument "other" is missing'],
    ["{{ params.s.startwith('a') }}", 'Did you mean "startswith"?'],
    ["{{ params.day.strftime('%Q') }}", 'no date directive "%Q"'],
    ["{% if params.a %}{{ ds.strftime('%Y') }}{% endif %}", "ds.strftime is undefined"],
    ["{% set day = logical_date.add(days=1) %}{{ day.yaer }}", 'Did you mean "year"?'],
    ["{{ logical_date.year() }}", "logical_date.year is no function"],
    ["{{ logical_date.in_timezone('Europe/Nowhere') }}", "there is no time zone"],
    ["{{ ds - macros.timedelta(days=1) }}", "- does not apply to a string"],
    ["{{ macros.ds_add(ds) }}", 'the argument "days" is missing'],
    ["{{ macros.uuid.uuid4() }}", "macros.uuid is undefined. There are: ds_add"],
    ["{{ ti.hostname }}", "ti.hostname is undefined"],
    ["{{ conn.db.hots }}", 'Did you mean "host"?'],
    ["{{ var.values.x }}", 'Did you mean "value"?'],
    ["{% for a in [] %}{{ loop.idx }}{% endfor %}", "loop.idx is undefined"],
    ["{% macro m(a) %}{% endmacro %}{{ m(b=1) }}", 'm(): there is no argument "b"'],
    ["{{ ti.xcom_pull('a', include_prior_dates=true) }}", 'no argument "include_prior_dates"'],
    ["{{ ti.xcom_pull('nope') }}", 'There is no task "nope"'],
    ["{% if ds %}a{% else %}# {{ ds }}{% endif %}", "code has a hole in a comment"],
    ["{% macro m() %}{{ ds }}{% endmacro %}\n# {{ m() }}", "code has a hole in a comment"],
  ])("%j is refused", (source, message) => {
    const mistake = loadErrorOf((d) => d.task("a", script({ code: jinja(source) })));
    expect(mistake.message).toContain(message);
    expect(mistake.line).toContain("jinja(source)");
  });

  test("a param must be in the schema, unless the template asks first", async () => {
    const params = z.object({ region: z.string().default("eu") });
    const load = (source: string, schema: z.ZodType<{}> = params) =>
      rendered(source, {}, { options: { params: schema } });
    await expect(load("{{ dag_run.conf['regoin'] }}")).rejects.toThrow('Did you mean "region"?');
    expect(() => manifestOf(dag("d", { params }, (d) => d.task("a", parts(jinja("{{ params.regoin }}")))))).toThrow(
      "regoin",
    );
    expect(await load("{{ params.a | d(1) }}{{ params.b if 'b' in params }}{{ params.c if ds == '' }}")).toBe("1");
    expect(
      await load(
        "{{ params.a }}",
        params.transform(() => ({ a: 2 })),
      ),
    ).toBe("2");
  });

  test("what only the made-up run of the check would trip over is no mistake", async () => {
    const source = `{{ run_id.split('__')[1][:1] }} {{ ({'Feb': 1}.get(logical_date.strftime('%b'))) + 1 }}
{{- ti.hostname | default(' none') }}{% if ti.pid is defined %}{{ ti.pid }}{% endif %}`;
    expect(await rendered(source)).toBe("2 2 none");
  });

  test("a plain string that Airflow would fill in is refused as an input", () => {
    const { message } = loadErrorOf((d) => d.task("a", { input: { day: "{{ ds }}" } }, () => {}));
    expect(message).toContain('The input of "a": {{ ds }} would not be filled in');
  });

  test("a template is checked wherever it stands", () => {
    const wrong = jinja("{{ nope }}");
    expect(loadErrorOf((d) => d.task("a", { input: [text`${wrong}`] })).message).toContain("nope is undefined");
    expect(loadErrorOf((d) => d.map("a", { over: [wrong] }, () => {})).message).toContain("nope is undefined");
    expect(loadErrorOf(() => {}, { onFailure: parts(jinja("{{ a }}", { a: wrong })) }).message).toContain(
      "nope is undefined",
    );
  });

  test("what only a run's loops make of the outline fails the task, with no retry", async () => {
    const code = jinja("{% for n in [1, 2] %}{{ n }} #{% endfor %}");
    const { attempts, error } = await runTask(script({ code }), { retries: 2 });
    expect([attempts, error?.message]).toEqual([1, "script(): code has a hole in a comment."]);
  });
});

describe("file", () => {
  function saved(text: string) {
    const folder = mkdtempSync(join(tmpdir(), "zonda file "));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "load.sql"), text);
    return { path: relative(import.meta.dirname, join(folder, "load.sql")), absolute: join(folder, "load.sql") };
  }

  test("gives the same with a BOM and CRLF", async () => {
    const source = "select {{ n }},\n  '\\d'\n";
    for (const text of [source, `\ufeff${source.replaceAll("\n", "\r\n")}`]) {
      expect((await runTask(script({ code: file(saved(text).path, { n: 1 }) }))).output).toBe("select [1],\n  '\\d'");
    }
  });

  test("names itself and the line of a mistake, at load and in a run", async () => {
    const wrong = saved("select\r\n{{ ds | nope }}");
    const load = () => manifestOf(dag("d", {}, (d) => d.task("a", parts(file(wrong.path)))));
    expect(load).toThrow(`${wrong.path}, line 2: there is no filter "nope".`);
    const { path, absolute } = saved("\n\n{{ params.nope }}");
    const { error } = await runTask(parts(file(path)));
    expect(error?.stack?.split("\n", 2)).toEqual([
      `DagError: ${path}, line 3: params.nope is undefined.`,
      `    at ${absolute}:3:1`,
    ]);
  });

  test("must be there", () => {
    expect(loadErrorOf(() => file("./none.sql")).message).toMatch(/^file\(\): there is no file .*none\.sql/);
  });
});

describe("in a run", () => {
  test("only what is used is fetched, and only once", async () => {
    const asked = [];
    const source =
      "{% for k in ['a', 'b', 'a'] %}{{ var.value[k] }}{% endfor %}{% if var.json.a > 1 %}{{ conn.no.host }}{{ var.value.no }}{% endif %}";
    const flow = dag("d", {}, (d) => d.task("a", script({ code: jinja(source) })));
    const ask = async (key) => (asked.push(key), "1");
    const { type } = await callDag(flow, { taskId: "a" }, { readVariable: ask, readConnection: ask });
    expect([type, asked]).toEqual(["success", ["a", "b"]]);
  });

  test.each([
    ["{% for a in range(100000) %}{% for b in range(100000) %}{% endfor %}{% endfor %}", "limit of 5000000 steps"],
    ["{{ range(1000000000) }}", "limit of 100000"],
    ["{% set n = namespace(s='a') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}", "limit of 32 MiB"],
    [
      "{% set n = namespace(s=[1]) %}{% for a in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}",
      "limit of 5000000 steps",
    ],
    ["{% set s = 'a' * 1000000 %}{% for a in range(99) %}{{ s }}{% endfor %}", "limit of 32 MiB"],
    ["{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "call stack"],
  ])("%s is stopped", async (source, message) => {
    await expect(rendered(source)).rejects.toThrow(message);
  });
});
