import { expect, test, vi } from "vitest";
import { z } from "zod";
import { shell, waitUntil } from "zonda";
import { callDag } from "../fixtures/call-dag.ts";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { dag, defineOperator, jinja, optional } from "../index.ts";

const failed = [{ taskId: "a", failure: { name: "TypeError", message: "bad row" } }];

test("testDag records the notifiers that fall due, and calls none", async () => {
  const notify = vi.fn();
  const { notified, tasks } = await runDag(
    (d) => {
      const slow = d.task("slow", { sla: "1h" }, waitUntil("3h"));
      d.task("flaky", { after: [slow], retries: 1, onRetry: notify, onFailure: notify }, broken);
    },
    {
      options: { sla: "2h", onSlaMiss: notify, onSuccess: notify, onFailure: notify, defaults: { onSuccess: notify } },
    },
  );
  expect(notified).toStrictEqual([
    { on: "slaMiss", taskId: "slow" },
    { on: "slaMiss" },
    { on: "success", taskId: "slow" },
    { on: "retry", taskId: "flaky" },
    { on: "failure", taskId: "flaky" },
    { on: "failure" },
  ]);
  expect(notify).not.toHaveBeenCalled();
  expect(tasks.flaky?.error?.message).toBe("broken");
});

test("testDag rejects for a notifier whose arguments can't be worked out", async () => {
  const onFailure = shell(jinja("exit 1 {{ var.value.channel }}"));
  await expect(runDag((d) => d.task("a", { onFailure }, broken))).rejects.toThrow(
    /^The onFailure notifier of "a" would fail: .*channel/,
  );
  const failing = (variables = {}) => runDag((d) => d.task("a", broken), { options: { onFailure }, variables });
  await expect(failing()).rejects.toThrow("The onFailure notifier of the DAG would fail");
  expect((await failing({ channel: "ops" })).notified).toEqual([{ on: "failure" }]);
});

test("a notifier's template is checked at load", async () => {
  const options = (source: string) => ({ options: { onFailure: shell(jinja(source)) } });
  await expect(runDag(() => {}, options("echo {{ ti.duraton }}"))).rejects.toThrow('Did you mean "duration"?');
  await expect(runDag(() => {}, options("echo {{ ti.xcom_pull('a') }}"))).rejects.toThrow("can't pull an XCom");
});

test("a DAG's notifier gets the failures as Errors, and params that were never checked", async () => {
  const onFailure = vi.fn(() => new Response());
  const orders = dag("d", { params: z.object({ table: z.string() }), onFailure, onSlaMiss: onFailure }, broken);
  expect(await callDag(orders, { call: "onFailure", payload: { failed } })).toEqual({ type: "success" });
  await callDag(orders, { call: "onSlaMiss", payload: { late: "load" } });
  const [[ofRun], [ofTask]] = onFailure.mock.calls;
  expect(ofRun).toMatchObject({ ds: "2026-03-04", params: {}, failed: [{ taskId: "a", error: expect.any(Error) }] });
  expect([String(ofRun.failed[0].error), "taskId" in ofRun]).toEqual(["TypeError: bad row", false]);
  expect(ofTask).toMatchObject({ taskId: "load", failed: [] });
});

test("a task's notifier may be an operator, which is sent even if an optional output in it is missing", async () => {
  const run = vi.fn();
  const page = defineOperator({ kind: "page", run });
  const orders = dag("d", {}, (d) => {
    d.task("a", { onFailure: page({ day: d.run.ds, rows: optional(d.task("count", () => 1).output) }) }, broken);
  });
  expect(await callDag(orders, { call: "onFailure", taskId: "a", payload: { failed } })).toEqual({ type: "success" });
  expect(run.mock.calls).toEqual([[{ day: "2026-03-04", rows: undefined }, expect.objectContaining({ taskId: "a" })]]);
});

test("a notifier that returns an operator fails", async () => {
  const orders = dag("d", { onFailure: () => defineOperator({ kind: "page", run() {} })({}) }, () => {});
  const failure = { message: expect.stringContaining("does nothing") };
  expect(await callDag(orders, { call: "onFailure" })).toMatchObject({ type: "failure", failure });
});
