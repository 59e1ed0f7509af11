import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { defineOperator, sensor } from "zonda";
import { runDag } from "../../fixtures/run-dag.ts";

test("a rate holds tasks back, and takes no real time", async () => {
  const work = vi.fn();
  const pools = { crm: { rate: "2/1h" } };
  const build = (d) => d.map("m", { over: [1, 2, 3, 4, 5, 6, 7], pool: "crm" }, work);
  expect((await runDag(build, { pools })).state).toBe("success");
  work.mockClear();
  expect((await runDag(build, { pools, options: { timeout: "150m" } })).state).toBe("failed");
  expect(work).toHaveBeenCalledTimes(6);
});

test("the checks of a sensor and of a job count toward it, unless the pool is a default", async () => {
  const hour = { every: "1m", timeout: "150m" } as const;
  const [looks, polls, free] = [vi.fn(), vi.fn(), vi.fn()];
  const job = defineOperator({ kind: "job", start: () => 1, check: polls });
  const pools = { a: { rate: "1/1h" }, b: { rate: "1/1h" } };
  const { tasks } = await runDag(
    (d) => {
      d.task("looks", { pool: "a" }, sensor(hour, looks));
      d.task("polls", { pool: "b" }, job({}, hour));
      d.task("free", sensor(hour, free));
    },
    { pools, options: { defaults: { pool: "a" } } },
  );
  expect(Object.values(tasks).map(({ error }) => error?.name)).toEqual(Array(3).fill("WaitTimedOut"));
  expect([looks.mock.calls.length, polls.mock.calls.length]).toEqual([3, 2]);
  expect(free.mock.calls.length).toBeGreaterThan(100);
});

test.each([
  [1, 1],
  [9, 3],
])("in a pool of %i, a map of sensors with a concurrency of 3 makes %i checks at once", async (slots, expected) => {
  let [running, most] = [0, 0];
  async function check(): Promise<boolean> {
    most = Math.max(most, ++running);
    await setImmediate();
    running--;
    return true;
  }
  const { state } = await runDag(
    (d) => d.map("m", { over: [1, 2, 3, 4, 5, 6], pool: "p", concurrency: 3, operator: () => sensor({}, check) }),
    { pools: { p: slots }, options: { maxActiveTasks: 1 } },
  );
  expect([state, most]).toEqual(["success", expected]);
});

test("a job is checked while other tasks fill its pool", async () => {
  let finish = (): void => {};
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const job = defineOperator({ kind: "job", start: () => 1, check: () => (finish(), true) });
  const { state } = await runDag(
    (d) => {
      d.task("job", { pool: "p" }, job({}));
      d.task("hog", { pool: "p" }, () => finished);
    },
    { pools: { p: 1 } },
  );
  expect(state).toBe("success");
});
