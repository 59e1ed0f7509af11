import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { testDag } from "zonda/testing";
import { Stack } from "../support/stack.ts";
import { dagOf, type RecordedRun } from "./dag-runs-dag.ts";
import { recordedRows } from "./rows.ts";

const rows = recordedRows<RecordedRun>("dag-runs.jsonl");

/** In the rows' form, where a mapped task that has elements has no instance of its own. */
function asRecorded({ state, tasks }: { state: string; tasks: Record<string, { state: string; attempts: number }> }) {
  const instances = Object.entries(tasks)
    .filter(([name]) => !(`${name}[0]` in tasks))
    .map(([name, task]) => [name, [task.state, task.attempts]]);
  return { runState: state, instances: Object.fromEntries(instances) };
}

test.each(rows)("testDag ends $name as Airflow does", async (row) => {
  expect(asRecorded(await testDag(dagOf(row)))).toEqual({ runState: row.runState, instances: row.instances });
});

describe("the engine", () => {
  let stack: Stack;
  const runKeys = new Map<string, string>();

  beforeAll(async () => {
    stack = await Stack.start();
    const { errors } = await stack.deploy({
      "dag-of.ts": readFileSync(new URL("dag-runs-dag.ts", import.meta.url), "utf8"),
      "recorded.ts": `import { dagOf } from "./dag-of.ts";\nexport default ${JSON.stringify(rows)}.map(dagOf);`,
    });
    expect(errors).toEqual([]);
    for (const { name } of rows) runKeys.set(name, await stack.trigger(name));
  });
  afterAll(() => stack[Symbol.asyncDispose]());

  test.each(rows)("ends $name as Airflow does", async ({ name, runState, instances }) => {
    expect(asRecorded(await stack.finished(runKeys.get(name)!))).toEqual({ runState, instances });
  });
});
