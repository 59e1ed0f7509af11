import { afterAll, beforeAll, expect, test } from "vitest";
import { Stack } from "../support/stack.ts";

let stack: Stack;

beforeAll(async () => {
  stack = await Stack.start();
  const { errors } = await stack.deploy({
    "dags.ts": `import { dag } from "zonda";
      export const stored = dag("stored", { rules: "airflow" }, (d) => {
        const pick = d.task("pick", () => "a");
        d.task("b", { after: [pick.is("b")], triggerRule: "all_done" });
        d.task("old", { dates: { end: "2001-01-01" } });
        d.mapGroup("g", { over: d.task("list", () => [1, 2]).output }, (g) => g.task("a", () => 1));
        d.mapGroup("none", { over: [] }, (g) => g.task("a", () => 1));
      });
      export const past = dag("past", { rules: "airflow" }, (d) => {
        d.task("b", { after: [d.task("a", { waitForDownstream: true }, () => 1)] }, () => { throw new Error("no"); });
      });`,
  });
  expect(errors).toEqual([]);
});
afterAll(() => stack[Symbol.asyncDispose]());

test("the engine stores a run under Airflow's rules", async () => {
  const key = await stack.trigger("stored");
  const { state, tasks } = await stack.finished(key);
  const states = Object.fromEntries(Object.entries(tasks).map(([name, task]) => [name, task.state]));
  expect(state).toBe("success");
  expect(states).toMatchObject({ b: "skipped", old: "skipped", "g.a[1]": "success", "none.a": "skipped" });
  expect(states).not.toHaveProperty(["g.a"]);
  const pick = await stack.engine.prisma.taskInstance.findFirst({ where: { runKey: key, taskId: "pick" } });
  expect(pick?.skips).toEqual(["b"]);
});

test("waitForDownstream waits for the tasks below it in the run before", async () => {
  expect((await stack.finished(await stack.trigger("past"))).tasks.a?.state).toBe("success");
  const where = { runKey: await stack.trigger("past"), taskId: "a" };
  const note = async () => (await stack.engine.prisma.taskInstance.findFirst({ where }))?.note ?? "";
  await expect.poll(note, { timeout: 20_000 }).toMatch(/depends on the past, and b is failed/);
});
