import { once } from "node:events";
import { instanceName } from "@zonda/core/runs";
import { encode } from "@zonda/core/values";
import { expect, test } from "vitest";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { broken, runDag } from "../fixtures/run-dag.ts";
import { type Builder, dag } from "../index.ts";
import { InProcessExecutor } from "../testing/in-process.ts";
import { realClock, runLocally } from "../testing/index.ts";
import { manifestOf } from "./manifest.ts";

const options = { failFast: true };
const untilStopped = ({ signal }: { signal: AbortSignal }) => once(signal, "abort");

test("failFast cancels the rest, tears down, and tells the DAG's notifier", async () => {
  const { state, states, notified } = await runDag(
    (d) => {
      const create = d.task("create", () => 1);
      const slow = d.task("slow", { after: [create] }, untilStopped);
      const bad = d.task("bad", { after: [create] }, broken);
      const next = d.task("next", { after: [bad] }, () => 1);
      d.task("delete", { teardownOf: create, after: [slow, next] }, () => 1);
    },
    { options: { ...options, onFailure: () => {} } },
  );
  expect(states).toEqual({ create: "success", slow: "cancelled", bad: "failed", next: "cancelled", delete: "success" });
  expect([state, notified.length]).toEqual(["failed", 1]);
});

test("a failure that is retried or allowed stops nothing", async () => {
  const { state, states } = await runDag(
    (d) => {
      const flaky = d.task("flaky", { retries: 1 }, ({ attempt }) => attempt > 1 || broken());
      const allowed = d.task("allowed", { allowFailure: true }, broken);
      d.task("last", { after: [flaky, allowed], triggerRule: "none_failed" }, () => 1);
    },
    { options },
  );
  expect([state, states.last]).toEqual(["success", "success"]);
});

test("one element stops the others, and its map has failed", async () => {
  const { states } = await runDag((d) => d.map("m", { over: [1, 2, 3], concurrency: 1 }, broken), { options });
  expect(states).toEqual({ m: "failed", "m[0]": "failed", "m[1]": "cancelled", "m[2]": "cancelled" });
});

test("under Airflow's rules what runs fails, the rest is skipped, and the failed task's elements go on", async () => {
  const target = dag("d", options, (d) => {
    const slow = d.task("slow", { retries: 3 }, untilStopped);
    const bad = d.map("m", { over: [1, 2], concurrency: 1 }, ({ item }) => item > 1 || broken());
    d.task("next", { after: [slow, bad] }, () => 1);
  });
  const manifest = { ...manifestOf(target), rules: "airflow" as const };
  const { perform } = new InProcessExecutor(target, manifest);
  const { instances } = await runLocally({ manifest, params: encode({}, "params"), clock: realClock, perform });
  expect(Object.fromEntries(instances.map((one) => [instanceName(one), one.state]))).toEqual({
    slow: "failed",
    m: "failed",
    "m[0]": "failed",
    "m[1]": "success",
    next: "skipped",
  });
});

test.each<[(d: Builder<{}>) => unknown, object, string]>([
  [(d) => d.task("t", { after: [d.task("a")], triggerRule: "one_failed" }), options, 'Task "t": under failFast'],
  [(d) => d.task("t"), { maxConsecutiveFailedRuns: 2 }, "pauses a schedule, and this DAG has none"],
  [(d) => d.task("t", { docs: "x".repeat(100_001) }), {}, 'docs of "t" has 100001 characters'],
  [(d) => d.task("t"), { owner: "x".repeat(2_001) }, "more than the limit of 2000"],
  [(d) => [...Array(41).keys()].map((n) => d.task(`t${n}`, { docs: "x".repeat(100_000) })), {}, "in all"],
])("a load error: %#", (build, given, message) => {
  expect(loadErrorOf(build, given).message).toContain(message);
});
