import { once } from "node:events";
import { encode } from "@zonda/core/values";
import { expect, test, vi } from "vitest";
import { manifestOf } from "../../authoring/manifest.ts";
import { type Dag, dag } from "../../index.ts";
import { InProcessExecutor } from "../in-process.ts";
import { type Clock, realClock } from "./clock.ts";
import type { LocalRunOptions } from "./options.ts";
import { runLocally } from "./run-locally.ts";

function run(target: Dag, options: Partial<LocalRunOptions> = {}) {
  const manifest = manifestOf(target);
  const { perform } = new InProcessExecutor(target, manifest);
  return runLocally({ manifest, params: encode({}, "The params"), clock: realClock, perform, ...options });
}

test("retries fall due as the backoff says", async () => {
  let time = new Date(0);
  const clock: Clock = { now: () => time, skipTo: (later) => (time = later) };
  const starts: number[] = [];
  const flaky = dag("d", {}, (d) =>
    d.task("a", { retries: 4, retryDelay: "10s", backoff: { factor: 2, max: "1m" } }, () => {
      starts.push(time.getTime() / 1000);
      throw new Error("busy");
    }),
  );
  expect(await run(flaky, { clock })).toMatchObject({
    state: "failed",
    failure: null,
    instances: [{ attempt: 5, failure: { message: "busy" } }],
  });
  expect(starts).toEqual([0, 10, 30, 70, 130]);
});

test("on the real clock, every change and all progress is told", async () => {
  const states: string[] = [];
  const onProgress = vi.fn();
  const flaky = dag("d", {}, (d) =>
    d.task("a", { retries: 1, retryDelay: "5ms" }, ({ attempt, progress }) =>
      attempt === 1 ? Promise.reject(new Error("busy")) : progress(1, 2),
    ),
  );
  await run(flaky, { onProgress, onChange: (instances) => states.push(...instances.map(({ state }) => state)) });
  expect(states).toEqual(["queued", "running", "up_for_retry", "queued", "running", "success"]);
  expect(onProgress.mock.calls).toEqual([[{ taskId: "a", mapIndex: -1 }, 1, 2]]);
});

test.each([
  [{ maxActiveTasks: 2 }, {}],
  [{}, { concurrency: 2 }],
])("%j and %j let two run at once, by priority", async (dagOptions, options) => {
  const started: number[] = [];
  let [active, most] = [0, 0];
  const wide = dag("d", dagOptions, (d) => {
    for (const priority of [1, 5, 3, 4, 2]) {
      d.task(`t${priority}`, { priority }, async () => {
        started.push(priority);
        most = Math.max(most, ++active);
        await new Promise(setImmediate);
        active--;
      });
    }
  });
  await run(wide, options);
  expect({ started, most }).toEqual({ started: [5, 4, 3, 2, 1], most: 2 });
});

test("cancelling aborts what runs, and starts nothing more", async () => {
  const cancel = new AbortController();
  const [stopped, never] = [vi.fn(), vi.fn()];
  const slow = dag("d", {}, (d) => {
    const a = d.task("a", { priority: 1 }, ({ signal }) => {
      signal.addEventListener("abort", stopped);
      cancel.abort();
      return once(signal, "abort");
    });
    d.task("beside", never);
    d.task("below", { after: [a], triggerRule: "all_done" }, never);
  });
  const { state, instances } = await run(slow, { signal: cancel.signal, concurrency: 1 });
  expect([state, ...instances.map((each) => each.state)]).toEqual(["cancelled", "cancelled", "cancelled", "cancelled"]);
  expect([stopped.mock.calls.length, never.mock.calls.length]).toEqual([1, 0]);
});

test("a run that is cancelled beforehand calls nothing", async () => {
  const perform = vi.fn();
  const { state } = await run(
    dag("d", {}, (d) => d.task("a", () => 1)),
    { signal: AbortSignal.abort(), perform },
  );
  expect([state, perform.mock.calls]).toEqual(["cancelled", []]);
});

test("a call that could not be made is a failed attempt", async () => {
  const { instances } = await run(
    dag("d", {}, (d) => d.task("a", () => 1)),
    { perform: () => Promise.reject(new Error("no process")) },
  );
  expect(instances).toMatchObject([{ state: "failed", failure: { message: "no process" } }]);
});
