import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { dag, jinja } from "zonda";
import { testDag } from "zonda/testing";
import { recordedRows } from "./rows.ts";
import context from "./templates-context.json" with { type: "json" };

type Row = { template: string; output?: unknown; error?: boolean };

const rows = recordedRows<Row>("templates.jsonl");

// The recorded run was due as its interval ended, and that of a test is due now.
beforeAll(() => void vi.useFakeTimers({ toFake: ["Date"], now: new Date("2024-03-01T06:30:00Z") }));
afterAll(() => void vi.useRealTimers());

async function render(template: string) {
  const { dagId, taskId, schedule, logicalDate, params, variables, xcoms } = context;
  const golden = dag(dagId, { schedule }, (d) => {
    const extract = d.task("extract", async ({ xcom }) => {
      const pushed = xcoms.filter((each) => each.taskId === "extract");
      for (const { key, value } of pushed) await xcom.push(key, value);
      return pushed.find(({ key }) => key === "return_value")?.value;
    });
    d.task(taskId, { input: jinja(template), after: [extract] }, ({ input }) => input);
  });
  const connections = { warehouse: JSON.stringify(context.connections.warehouse) };
  const { output, error } = (await testDag(golden, { logicalDate, params, variables, connections })).tasks[taskId];
  if (error) throw error;
  return output;
}

test.each(rows.filter((row) => !row.error))("$template", async ({ template, output }) => {
  expect(await render(template)).toBe(output);
});

test.each(rows.filter((row) => row.error))("$template is refused", async ({ template }) => {
  await expect(render(template)).rejects.toThrow(/^jinja\(\), line 1: .*(missing|undefined_name|no_such_filter)/);
});

// Recorded from Jinja 3.1.6 and Pendulum 3.3, in a sandbox with StrictUndefined, as Airflow sets it up.
test("the language gives what Jinja gives, and refuses what it refuses", async () => {
  const expected = recordedRows<Row>("templates-jinja.jsonl");
  const results: Row[] = [];
  for (const { template } of expected) {
    const refused = (error: Error) => ({ error: error.message.startsWith("jinja(), line 1: ") });
    results.push({ template, ...(await render(template).then((output) => ({ output }), refused)) });
  }
  expect(results).toEqual(expected);
});
