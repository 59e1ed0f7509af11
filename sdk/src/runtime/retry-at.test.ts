import { LIMITS } from "@zonda/core/limits";
import { expect, test, vi } from "vitest";
import { defineOperator, sensor } from "zonda";
import { runDag } from "../fixtures/run-dag.ts";

const refusal = new Error("Not now.");
const busy = defineOperator({ kind: "busy", run: (_: object, { retryAt }) => retryAt("1h", refusal) });

test("it spends no retry and calls no onRetry, and a failure still does both", async () => {
  const { tasks, notified } = await runDag((d) =>
    d.task("a", { retries: 1, onRetry() {} }, ({ attempt, retryAt }) => {
      if (attempt === 3) throw new Error("no");
      return attempt === 5 || retryAt(attempt === 1 ? new Date(0) : "1d");
    }),
  );
  expect(tasks.a).toMatchObject({ state: "success", attempts: 5 });
  expect(notified).toHaveLength(1);
});

test("past its limit it spends retries, so the task ends", async () => {
  const { tasks } = await runDag((d) => d.task("a", { retries: 2 }, busy({})));
  expect(tasks.a).toMatchObject({ state: "failed", attempts: LIMITS.askedRetries + 3, error: refusal });
});

test.each([
  ["a result", () => "swallowed", "success", 2],
  ["another error", () => Promise.reject(new Error("other")), "success", 2],
  ["a skip", ({ skip }) => skip(), "success", 2],
  ["ctx.fail", ({ fail }) => fail("no"), "failed", 1],
])("caught, and followed by %s", async (_, after, state, attempts) => {
  const { tasks } = await runDag((d) =>
    d.task("a", (ctx) => {
      try {
        return ctx.attempt > 1 || ctx.retryAt("1m");
      } catch {
        return after(ctx);
      }
    }),
  );
  expect(tasks.a).toMatchObject({ state, attempts });
});

test.each([
  ["32d", "further ahead than the limit of 31 days"],
  [new Date(8e15), "further ahead than the limit"],
  [new Date(NaN), "must be a Date"],
  [60, "must be a duration"],
])("%s is refused", async (when, message) => {
  const { tasks } = await runDag((d) => d.task("a", ({ retryAt }) => retryAt(when)));
  expect(tasks.a).toMatchObject({ state: "failed", attempts: 1, error: { message: expect.stringContaining(message) } });
});

test("under ctx.call it can be caught, and repeats the caller only within its retries", async () => {
  const { tasks } = await runDag((d) => {
    d.task("catches", ({ call }) => call(busy({})).catch((error) => error.message));
    d.task("once", ({ call }) => call(busy({})));
    d.task("twice", { retries: 1 }, ({ call }) => call(busy({})));
  });
  expect(tasks).toMatchObject({
    catches: { output: "Not now.", attempts: 1 },
    once: { state: "failed", attempts: 1, error: refusal },
    twice: { state: "failed", attempts: 2 },
  });
});

test("in a check it puts off the next, and leaves the job and the deadline alone", async () => {
  const [cancel, never] = [vi.fn(), vi.fn(({ retryAt }) => retryAt("25m"))];
  let checks = 0;
  const job = defineOperator({
    kind: "job",
    start: () => "id",
    check: (_: object, { handle, retryAt }) => (++checks < 3 ? retryAt("1h") : handle),
    cancel,
  });
  const { tasks } = await runDag((d) => {
    d.task("job", job({}));
    d.task("never", sensor({ every: "1s", timeout: "1h" }, never));
  });
  expect(tasks).toMatchObject({ job: { output: "id", attempts: 1 }, never: { error: { name: "WaitTimedOut" } } });
  expect(cancel).not.toHaveBeenCalled();
  expect(never).toHaveBeenCalledTimes(4);
});
