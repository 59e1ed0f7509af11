import type { ClaimedExecution } from "@zonda/core/runs";
import { encode } from "@zonda/core/values";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { callDag } from "../fixtures/call-dag.ts";
import { sourceLine } from "../fixtures/locate.ts";
import { dag, defineOperator } from "../index.ts";
import type { Host } from "./host.ts";

const orders = dag("orders", { params: z.object({ table: z.string() }) }, (d) => {
  const a = d.task("a", () => ({ x: 1, y: 2 }));
  d.task("sum", { input: [a.output.x, a.output.y] }, ({ input }) => input.reduce((x, y) => x + y));
  d.task("throws", () => {
    throw new TypeError("bad row");
  });
  d.task("throws_text", () => Promise.reject("text"));
  d.task("unstorable", () => () => 1);
  d.task("skips", ({ skip }) => skip("no files"));
  d.task("reports", ({ progress }) => {
    progress(1, 4);
    progress(NaN, 4);
  });
});

const call = (given: Partial<ClaimedExecution>, host?: Partial<Host>) => callDag(orders, given, host);

async function failureOf(given: Partial<ClaimedExecution>, host?: Partial<Host>) {
  const outcome = await call(given, host);
  if (outcome.type !== "failure") throw new Error(`It ended in ${outcome.type}.`);
  return { message: outcome.failure.message, line: sourceLine(outcome.failure.source), final: outcome.final };
}

test("an upstream output is read once, however many Refs point into it", async () => {
  const readValue = vi.fn(async () => ({ returned: true, data: encode({ x: 1, y: 2 }, "The output") }));
  expect(await call({ taskId: "sum" }, { readValue })).toEqual({ type: "success", output: encode(3, "The output") });
  expect(readValue.mock.calls).toEqual([[{ taskId: "a", mapIndex: -1 }, "output"]]);
});

test("an upstream that was only marked a success has no output", async () => {
  expect(await failureOf({ taskId: "sum" }, { readValue: async () => ({ returned: false }) })).toEqual({
    message: expect.stringContaining('The task "a" has no output'),
    line: expect.stringContaining('d.task("sum"'),
    final: true,
  });
});

test("a read that fails may be retried", async () => {
  expect(await failureOf({ taskId: "sum" }, { readValue: () => Promise.reject(new Error("down")) })).toMatchObject({
    message: "down",
    final: false,
  });
});

test.each([
  [{ taskId: "throws" }, "bad row", "throw new TypeError", false],
  [{ taskId: "throws_text" }, "text", 'd.task("throws_text"', false],
  [{ taskId: "unstorable" }, "it is a function", 'd.task("unstorable"', true],
  [{ taskId: "gone" }, "must add the same tasks every time", 'dag("orders"', false],
  [{ call: "params" as const }, "Wrong params", 'dag("orders"', true],
])("the failure of %j is placed in the user's code", async (given, message, line, final) => {
  expect(await failureOf(given)).toEqual({
    message: expect.stringContaining(message),
    line: expect.stringContaining(line),
    final,
  });
});

test("a skip keeps its reason", async () => {
  expect(await call({ taskId: "skips" })).toEqual({ type: "skip", reason: "no files" });
});

test("progress reaches the host only as numbers", async () => {
  const progress = vi.fn();
  expect((await failureOf({ taskId: "reports" }, { progress })).message).toContain(
    "done must be a number of at least 0, not NaN",
  );
  expect(progress.mock.calls).toEqual([[1, 4]]);
});

test("a body does not start once it has been stopped", async () => {
  expect((await failureOf({ taskId: "a" }, { signal: AbortSignal.abort() })).message).toContain("aborted");
});

test("a call that a DAG does not have is a failure", async () => {
  expect((await failureOf({ call: "check", taskId: "a" })).message).toContain('had a task "a" with a check');
});

test("a map's list is reported with its labels", async () => {
  const files = dag("d", {}, (d) => d.map("m", { over: [{ name: "a\0" }], label: ({ name }) => name }, () => {}));
  expect(await callDag(files, { call: "expand", taskId: "m" })).toEqual({
    type: "expanded",
    items: [encode({ name: "a\0" }, "The item")],
    labels: ["a\uFFFD"],
  });
});

test("a cancel hook gets its handle even when its upstream task has been cleared", async () => {
  const cancel = vi.fn();
  const job = defineOperator({ kind: "job", start: () => 7, check: () => false, cancel });
  const jobs = dag("d", {}, (d) => d.task("job", job({ path: d.task("a", () => "path").output })));
  const payload = { wait: { type: "check", handle: encode(7, "The handle") } } as const;
  expect(await callDag(jobs, { call: "cancel", taskId: "job", payload })).toEqual({ type: "success" });
  expect(cancel.mock.calls).toEqual([[{ path: undefined }, expect.objectContaining({ handle: 7 })]]);
});
