import { expect, test } from "vitest";
import { http, sensor, shell, sql } from "zonda";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { dag, jinja, text } from "../index.ts";
import { manifestOf } from "./manifest.ts";

test.each([
  ["{{ ds }}", sql("db", "delete from orders where day = '{{ ds }}'")],
  ["{{ds_nodash}}", shell`rm -r /data/{{ds_nodash}}`],
  ["{{ macros.ds_add(ds, -1) }}", shell("./load.sh", { env: { DAY: "{{ macros.ds_add(ds, -1) }}" } })],
  ["{{ params.region | upper }}", http({ url: text`/{{ mine }}/${text`{{ params.region | upper }}`}` })],
])("%s outside a template is a load error", (written, operator) => {
  expect(loadErrorOf((d) => d.task("t", operator))).toEqual({
    message: expect.stringContaining(`${written} would not be filled in`),
    line: expect.stringContaining('d.task("t", operator)'),
  });
});

test("other languages' braces, a hole and a template all load", () => {
  const operators = [
    shell("docker ps --format '{{.Names}}'"),
    shell(`dbt show --inline "select {{ var('day') }} from {{ ref('orders') }}"`),
    sql("db", "select '{{true}}'::bool[], '{{ds,ts}}'::text[]"),
    shell`echo ${"{{ ds }}"}`,
    shell(jinja("echo {{ ds }}")),
  ];
  const built = dag("d", {}, (d) => operators.map((operator, index) => d.task(`t${index}`, operator)));
  expect(manifestOf(built).tasks).toHaveLength(operators.length);
});

test(">> is a load error, and not an edge that is missing", () => {
  const shift = (left: unknown, right: unknown) => (left as number) >> (right as number);
  expect(loadErrorOf((d) => shift([d.task("a")], d.task("b")))).toEqual({
    message: expect.stringContaining("d.chain(a, b)"),
    line: expect.stringContaining("const shift"),
  });
});

test("a path as SQL, a Ref in a string and a bare check each say what to write", () => {
  expect(() => sql("db", "sql/load.sql")).toThrow('write file("sql/load.sql")');
  expect(loadErrorOf((d) => String(d.run.ds as unknown)).message).toContain("write text`…`");
  expect(() => Reflect.apply(sensor, undefined, [() => true])).toThrow("Write sensor({ every");
});
