import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { triggerDag, waitForFile } from "zonda";
import { callDag } from "../fixtures/call-dag.ts";
import { parts, script } from "../fixtures/kept-text.ts";
import { runDag } from "../fixtures/run-dag.ts";
import { runTask } from "../fixtures/run-task.ts";
import { dag, defineOperator, jinja, text, variable } from "../index.ts";

const hopeless = defineOperator({ kind: "hopeless", run: (_, { fail }) => fail("no such page") })({});

test("runs an operator whose Texts hold plain values", async () => {
  const template = jinja("{{ task.task_id }}");
  const { output } = await runTask(async ({ call }) => [
    await call(script({ code: text`echo ${"a; b"}` })),
    await call(script({ code: text`${template} ${1}` })),
    await call(parts("prose")),
  ]);
  expect(output).toEqual(["echo [a; b]", "[a] [1]", [{ type: "text", text: "prose" }]]);
});

test.each([
  ["a plain string as code", () => script({ code: "echo a" }), "the code of script() is a plain string"],
  ["a Ref", (d) => script({ code: text`${d.run.ds}` }), "script() holds the Ref d.run.ds. Put it in the task's input"],
  ["a variable", () => script({ code: jinja("{{ v }}", { v: variable("v") }) }), "Use await ctx.variable()"],
  ["Jinja that the body made", () => script({ code: jinja("rm a") }), "a jinja() that was made in the body"],
  ["the same in prose", () => parts(text`Hello ${jinja("{{ conn.db.password }}")}`), "made in the body"],
  ["a wait", () => waitForFile("a"), "can't run waitForFile(), which waits"],
  ["a run that it would wait for", () => triggerDag("b", { wait: true }), "which waits"],
  ["a function", () => () => 1, "must be an operator"],
  ["what the operator's check refuses", () => script({ code: text`# ${1}` }), "hole in a comment"],
])("refuses %s", async (name, operator, message) => {
  const { tasks } = await runDag((d) => d.task("a", ({ call }) => call(operator(d))));
  expect(tasks.a?.error?.message).toContain(message);
});

test("an operator's final failure can be caught, and is not retried if it is not", async () => {
  const caught = await runTask(({ call }) => call(hopeless).catch((error) => error.message));
  expect(caught).toMatchObject({ state: "success", output: "no such page" });
  expect(await runTask(({ call }) => call(hopeless), { retries: 2 })).toMatchObject({ state: "failed", attempts: 1 });
});

test("a task lasts until the calls that it did not await have ended", async () => {
  const ended: number[] = [];
  const slow = defineOperator({ kind: "slow", run: (n: number) => setImmediate().then(() => ended.push(n)) });
  const { outputs } = await runDag((d) => {
    const a = d.task("a", ({ call }) => void call(slow(1)).then(() => call(slow(2))));
    d.task("b", { after: [a] }, () => [...ended]);
  });
  expect(outputs.b).toEqual([1, 2]);
});

test("a second run of one DAG is refused, since it would be the first again", async () => {
  const { tasks, triggered } = await runDag((d) =>
    d.task("a", async ({ call }) => {
      for (const id of ["b", "c", "b"]) await call(triggerDag(id));
    }),
  );
  expect(triggered.map(({ dagId }) => dagId)).toEqual(["b", "c"]);
  expect(tasks.a?.error?.message).toMatch(/can trigger "b" only once/);
});

test("a notifier has call, variable and connection", async () => {
  let seen: unknown;
  const onFailure = async ({ call, variable, connection }) => {
    seen = await call(script({ code: text`${await variable("v")} ${(await connection("c")).host}` }));
  };
  const host = { readVariable: async () => "a", readConnection: async () => ({ host: "b" }) };
  await callDag(
    dag("d", { onFailure }, () => {}),
    { call: "onFailure" },
    host,
  );
  expect(seen).toBe("[a] [b]");
});
