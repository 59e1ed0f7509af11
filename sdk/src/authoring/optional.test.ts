import { describe, expect, test, vi } from "vitest";
import { callDag } from "../fixtures/call-dag.ts";
import { script } from "../fixtures/kept-text.ts";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { dag, defineOperator, jinja, optional, text } from "../index.ts";

const echo = defineOperator({ kind: "echo", run: (args: unknown) => args });
const afterFailure = (operator, stub = {}) =>
  runDag((d) => d.task("b", { triggerRule: "all_done", retries: 1 }, operator(d.task("a", broken).output)), { stub });

describe("an operator whose upstream task left no output", () => {
  test.each([
    ["an argument", (a) => echo({ path: a.path })],
    ["a hole of code", (a) => script({ code: text`rm ${a}` })],
    ["a value of a template that is code", (a) => script({ code: jinja("rm {{ a }}", { a }) })],
  ])("fails for good if that is %s, and so does its stub", async (_, operator) => {
    const message = expect.stringContaining('needs the output of "a", which left none');
    for (const stub of [{}, { b: () => 1 }]) {
      expect((await afterFailure(operator, stub)).tasks.b).toMatchObject({ attempts: 1, error: { message } });
    }
  });

  test("runs if the Ref is optional, or in prose", async () => {
    const { outputs } = await afterFailure((a) => echo([optional(a).path, optional(a.path), text`rows: ${a}`]));
    expect(outputs.b).toEqual([undefined, undefined, "rows: undefined"]);
  });
});

test("an operator takes undefined from a task that returned it", async () => {
  const { outputs } = await runDag((d) =>
    d.task("b", { triggerRule: "all_done" }, echo([d.task("a", () => {}).output])),
  );
  expect(outputs.b).toEqual([undefined]);
});

test("of a task that was only marked a success, an optional Ref is undefined, and any other fails a notifier", async () => {
  const [body, run] = [vi.fn(), vi.fn()];
  const page = defineOperator({ kind: "page", run });
  const flow = dag("d", {}, (d) => {
    const { output } = d.task("a", () => [1]);
    d.task("b", { input: optional(output), onFailure: page([output]), onSuccess: page([optional(output)]) }, body);
    d.map("m", { over: optional(output) }, body);
  });
  const types = [];
  for (const call of ["body", "onFailure", "onSuccess"]) types.push((await callDag(flow, { call, taskId: "b" })).type);
  types.push((await callDag(flow, { call: "expand", taskId: "m" })).type);
  expect(types).toEqual(["success", "failure", "success", "skip"]);
  expect([body.mock.calls[0][0].input, run.mock.calls.map(([args]) => args)]).toEqual([undefined, [[undefined]]]);
});

test("a teardown may need what its setup did, unless either runs after a failure", async () => {
  const build = (ofSetup, ofTeardown) => (d) => {
    const name = d.task("name", () => "c1").output;
    d.task("down", { teardownOf: d.task("up", ofSetup, echo(name)), ...ofTeardown }, echo(name));
  };
  expect((await runDag(build({}, {}))).outputs.down).toBe("c1");
  const anyway = { triggerRule: "all_done" };
  for (const unsure of [build(anyway, {}), build({}, anyway)]) {
    expect(loadErrorOf(unsure).message).toContain("optional(name.output)");
  }
});

test.each([
  [(d, a) => d.task("z", { teardownOf: d.task("up"), input: { n: a.n } }, broken), "a teardown runs even if"],
  [(d, a) => d.task("z", { teardownOf: d.task("up"), triggerRule: "all_done" }, echo(a.n)), "optional(a.output.n)"],
  [(d, a) => d.task("z", { teardownOf: d.task("up"), onFailure: echo(a) }), 'its onFailure runs even if "a" left'],
  [(d, a) => d.task("z", { triggerRule: "all_done", onRetry: echo(a) }), 'its onRetry runs even if "a" left'],
  [(d) => optional(d.run.ds), "must be a Ref to a task's output, not the Ref d.run.ds"],
])("what must run after a failure can't need its output: %#", (build, message) => {
  expect(loadErrorOf((d) => build(d, d.task("a", broken).output))).toEqual({
    message: expect.stringContaining(message),
    line: expect.stringMatching(/^\[\(d/),
  });
});
