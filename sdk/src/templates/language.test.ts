import { describe, expect, test } from "vitest";
import { callDag } from "../fixtures/call-dag.ts";
import { rendered } from "../fixtures/render.ts";
import { runDag } from "../fixtures/run-dag.ts";
import { dag, defineOperator, jinja } from "../index.ts";

const values = {
  rows: [
    { n: 2, s: "b" },
    { n: 1, s: "a" },
  ],
  ids: [10n, 9n],
};

describe("expressions follow Python", () => {
  test.each([
    [
      "{{ true }} {{ none }} {{ ['a', 1] }} {{ {'a': {'b': false}} }} {{ 'x' ~ true }}",
      "True None ['a', 1] {'a': {'b': False}} xTrue",
    ],
    [
      "{{ 4 / 2 }} {{ 7 // 2 }} {{ -7 % 3 }} {{ 2 ** 64 }} {{ 1.5 * 2 }} {{ 2 * 3 // 4 }}",
      "2.0 3 2 18446744073709551616 3.0 1",
    ],
    [
      "{{ '1' == 1 }} {{ [1] == [1] }} {{ ds > '2024' }} {{ 'n' in rows[0] }} {{ 9 in ids }}",
      "False True True True True",
    ],
    [
      "{{ '/a/'.strip('/') }} {{ '/a/'.rstrip('/') }} {{ '-'.join(['a', 'b']) }} {{ (7 | string).zfill(3) }}",
      "a /a a-b 007",
    ],
    [
      "{{ '9007199254740993' | int }} {{ '2.7' | int }} {{ '12ab' | int }} {{ 0.125 | round(2) }} {{ 2.675 | round(2) }}",
      "9007199254740993 2 0 0.12 2.67",
    ],
    [
      "{{ rows | sum(attribute='n') }} {{ rows | map(attribute='s') | map('upper') | min }} {{ ids | sort | join('<') }}",
      "3 A 9<10",
    ],
    [
      "{{ rows | sort(attribute='n') | first | tojson }} {{ [] | first | default('-') }} {{ 'a b/é' | urlencode }}",
      '{"n": 1, "s": "a"} - a%20b/%C3%A9',
    ],
    ["{% for n in [1, 2] %}{% if n == 1 %}{% set x = 'a' %}{% endif %}{{ x | default('-') }}{% endfor %}", "a-"],
    ["{% for n in range(1, 6, 2) if n != 3 %}{{ n }}{% else %}none{% endfor %}", "15"],
    ["{{ '}}' }} {%- raw -%} {% x {%- endraw %} {#- c -#} .\n\n", "}}{% x.\n"],
  ])("%s", async (source, expected) => {
    expect(await rendered(source, values)).toBe(expected);
  });

  test.each([
    ["{{ '5' + 1 }}", "+ does not apply to a string and a number"],
    ["{{ 1 / 0 }}", "divides by zero"],
    ["{% if rows[0].m %}{% endif %}", "rows[0].m is undefined"],
    ["{{ 'a' ~ rows[5] }}", "rows[5] is undefined"],
    ["{{ [rows[0].m] | join }}", "rows[0].m is undefined"],
    ["{{ rows | map(attribute='m') | list }}", 'an element has no "m"'],
    ["{{ rows[0].constructor }}", "rows[0].constructor is undefined"],
    ["{{ dag.dagid }}", 'dag.dagid is undefined. Did you mean "dag_id"?'],
    ["{{ logical_date.isoformat }}", "a function is no value"],
    ["{{ ds | ds_nodash }}", "a string is not a date"],
    ["{{ logical_date.strftime('%Q') }}", 'no date directive "%Q"'],
    ["{{ logical_date.replace(day=31) }}", "there is no such date"],
    ["{{ logical_date.add(day=1) }}", 'no argument "day". Did you mean "days"?'],
    ["{{ macros.ds_add('29.2.2024', 1) }}", 'is not a date of the form "%Y-%m-%d"'],
  ])("%s is an error", async (source, message) => {
    await expect(rendered(source, values)).rejects.toThrow(message);
  });
});

describe("dates", () => {
  test.each([
    [
      "{{ logical_date - macros.timedelta(days=1, hours=1) }} {{ macros.timedelta(1, 90) }}",
      "2024-02-28 05:30:00+00:00 1 day, 0:01:30",
    ],
    ["{{ (logical_date + macros.dateutil.relativedelta.relativedelta(years=1)) | ds }}", "2025-02-28"],
    ["{{ logical_date.subtract(months=1).start_of('month').format('YYYYMMDD[T]HH') }}", "20240101T00"],
    [
      "{{ logical_date.in_timezone('Asia/Tokyo') }} {{ logical_date.replace(day=1).date() }}",
      "2024-02-29 15:30:00+09:00 2024-02-01",
    ],
    [
      "{{ logical_date.strftime('%a %b %e %j %U %W %w %G %I%p %f %z %s %%') }}",
      "Thu Feb 29 060 08 09 4 2024 06AM 000000 +0000 1709188200 %",
    ],
    [
      "{{ macros.ds_format('20240105', '%Y%m%d', '%-d %B') }} {{ macros.ds_format('5/1/24', '%d/%m/%y', '%F') }}",
      "5 January 2024-01-05",
    ],
    [
      "{{ (logical_date - macros.datetime(2024, 2, 1)).days }} {{ macros.datetime.strptime(ds, '%Y-%m-%d') }}",
      "28 2024-02-29 00:00:00",
    ],
  ])("%s", async (source, expected) => {
    expect(await rendered(source)).toBe(expected);
  });

  test("are in the DAG's time zone, and a ts is in UTC", async () => {
    const run = { options: { timezone: "Pacific/Auckland" }, logicalDate: "2024-03-01" };
    const source = "{{ ds }} {{ logical_date | ds }} {{ logical_date }} {{ yesterday_ds }} {{ ts }}";
    expect(await rendered(source, {}, run)).toBe(
      "2024-03-01 2024-03-01 2024-03-01 00:00:00+13:00 2024-02-29 2024-02-29T11:00:00+00:00",
    );
  });

  test.each([
    ["0 6 * * 1-5", "2024-02-29 2024-03-01 20240304"],
    [{ at: "@monthly" }, "2024-02-01 2024-03-01 20240401"],
    [{ dates: ["2024-03-01"] }, "None 2024-03-01 None"],
    [undefined, "2024-03-01 2024-03-01 20240301"],
  ])("before and after come from the schedule %j", async (schedule, expected) => {
    const source = "{{ prev_ds }} {{ execution_date | ds }} {{ next_ds_nodash }}";
    expect(await rendered(source, {}, { options: { schedule }, logicalDate: "2024-03-01" })).toBe(expected);
  });
});

describe("ti", () => {
  test.each([
    ["'square'", "[1, 4]"],
    ["['square', 'pair']", "[1, 4, [7, 8]]"],
    ["'pair', key='no'", "None"],
    ["task_ids='square', map_indexes=1", "4"],
    ["'square', map_indexes=[1, 5], default=0", "[4, 0]"],
    ["['square', 'pair'], map_indexes=range(1)", "[1, None]"],
    ["'pair', map_indexes=-1", "[7, 8]"],
  ])("xcom_pull(%s)", async (args, expected) => {
    const { outputs } = await runDag((d) => {
      const after = [d.map("square", { over: [1, 2] }, ({ item }) => item * item), d.task("pair", () => [7, 8])];
      d.task("a", { after, input: jinja(`{{ ti.xcom_pull(${args}) }}`) }, ({ input }) => input);
    });
    expect(outputs.a).toBe(expected);
  });

  test("pulls nothing that is not upstream", async () => {
    const pulling = (source: string) =>
      runDag((d) => {
        d.task("count", () => 7);
        d.task("b", { input: jinja(source, { id: "count" }) }, () => {});
      });
    const refusal = /^jinja\(\), line 2: "b" can't pull from "count"/;
    await expect(pulling("\n{{ ti.xcom_pull('count') }}")).rejects.toThrow(refusal);
    expect((await pulling("\n{{ ti.xcom_pull(id) }}")).tasks.b?.error?.message).toMatch(refusal);
  });

  test("is the first task that failed, for a DAG's notifier", async () => {
    const sent = [];
    const send = defineOperator({ kind: "send", run: (message: string) => sent.push(message) });
    const flow = dag(
      "d",
      { onFailure: send(jinja("{{ dag.dag_id }}.{{ ti.task_id }} {{ ds }}: {{ exception }}")) },
      () => {},
    );
    const failed = [{ taskId: "load", failure: { name: "Error", message: "no disk" } }];
    await callDag(flow, { call: "onFailure", payload: { failed } });
    expect(sent).toEqual(["d.load 2026-03-04: no disk"]);
  });
});
