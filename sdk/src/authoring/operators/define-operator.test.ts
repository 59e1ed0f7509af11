import { describe, expect, test, vi } from "vitest";
import { dag, defineOperator, sensor, waitUntil } from "zonda";
import { loadErrorOf } from "../../fixtures/load-error.ts";
import { broken, runDag } from "../../fixtures/run-dag.ts";
import { manifestOf } from "../manifest.ts";

const upload = defineOperator({
  kind: "upload",
  color: "#e8710a",
  run: (args: { paths: string[] }, { taskId }) => `${taskId} ${args.paths.join()}`,
});

describe("an operator that runs", () => {
  const flow = (d) => d.task("up", upload({ paths: [d.task("pack", () => "a.gz").output, "b"] }));

  test("has its kind, colour and edges, and gets its arguments resolved", async () => {
    expect(manifestOf(dag("d", {}, flow)).tasks[1]).toMatchObject({
      kind: "upload",
      color: "#e8710a",
      work: { type: "code" },
      upstream: [{ from: "pack" }],
    });
    expect((await runDag(flow)).outputs.up).toBe("up a.gz,b");
  });

  test("gives its arguments to a stub as input", async () => {
    expect((await runDag(flow, { stub: { up: ({ input }) => input } })).outputs.up).toEqual({ paths: ["a.gz", "b"] });
  });

  test.each([() => upload({ paths: [] }), () => Promise.resolve(upload({ paths: [] })).then(() => "done")])(
    "fails a body that returns or awaits it, with no retry: %#",
    async (body) => {
      const { tasks } = await runDag((d) => d.task("a", { retries: 2 }, body));
      expect(tasks.a).toMatchObject({ attempts: 1, error: { message: expect.stringContaining("use ctx.call") } });
    },
  );
});

describe("an operator that waits", () => {
  function job(check: (checks: number) => unknown, handle: unknown = { id: 7n }) {
    const calls = {
      start: vi.fn(() => handle),
      check: vi.fn(() => check(calls.check.mock.calls.length)),
      cancel: vi.fn(),
    };
    return { calls, operator: defineOperator({ kind: "job", ...calls }) };
  }

  test("starts once, and checks with its handle until it is ready", async () => {
    const { calls, operator } = job((checks) => checks === 3 && 0);
    const { tasks } = await runDag((d) => d.task("a", operator({ dag: d.run.dagId })));
    expect(tasks.a).toEqual({ state: "success", attempts: 1, output: 0 });
    expect(calls.start.mock.calls).toEqual([[{ dag: "d" }, expect.objectContaining({ token: expect.any(String) })]]);
    expect(calls.check).toHaveBeenLastCalledWith({ dag: "d" }, expect.objectContaining({ handle: { id: 7n } }));
    expect(calls.cancel).not.toHaveBeenCalled();
  });

  test("cancels each attempt whose check throws, and starts the next under another token", async () => {
    const { calls, operator } = job(broken);
    calls.cancel.mockRejectedValue(new Error("gone"));
    const { tasks } = await runDag((d) => d.task("a", { retries: 1 }, operator({})));
    expect(tasks.a).toMatchObject({ state: "failed", attempts: 2, error: { message: "broken" } });
    expect(calls.cancel.mock.calls.map(([, { handle }]) => handle)).toEqual([{ id: 7n }, { id: 7n }]);
    expect(new Set(calls.start.mock.calls.map(([, { token }]) => token)).size).toBe(2);
  });

  test("cancels at its deadline", async () => {
    const { calls, operator } = job(() => null);
    const { states } = await runDag((d) => d.task("a", operator({}, { timeout: "5m", onTimeout: "skip" })));
    expect([states.a, calls.cancel.mock.calls.length]).toEqual(["skipped", 1]);
  });

  test.each([
    ["x".repeat(70_000), "larger than the limit of 64 KiB"],
    [new URL("job:1"), "an instance of URL"],
  ])("cancels a job whose handle can't be stored: %#", async (handle, message) => {
    const { calls, operator } = job(broken, handle);
    const { tasks } = await runDag((d) => d.task("a", { retries: 1 }, operator({})));
    expect(tasks.a).toMatchObject({ attempts: 1, error: { message: expect.stringContaining(message) } });
    expect(calls.cancel.mock.calls).toEqual([[{}, expect.objectContaining({ handle })]]);
  });

  test("begins in a runner, and holds a slot, only if it has a start", () => {
    const { tasks } = manifestOf(
      dag("d", { defaults: { pool: "p", maxActive: 1 } }, (d) => {
        d.task("starts", job(broken).operator({}));
        d.task("looks", defineOperator({ kind: "look", check: broken })({}, { every: "5m" }));
      }),
    );
    const week = { timeoutMs: 604_800_000, onTimeout: "fail" };
    expect(tasks).toMatchObject([
      {
        work: { type: "code" },
        pool: { name: "p", slots: 1 },
        waiting: { ...week, everyMs: 60_000, hasCancelHook: true },
      },
      {
        work: { type: "wait", wait: { type: "check" } },
        pool: undefined,
        maxActive: undefined,
        waiting: { everyMs: 300_000 },
      },
    ]);
  });
});

test.each([
  [() => defineOperator({ kind: "k" }), "give either run, or check"],
  [() => defineOperator({ kind: "k", run: broken, cancel: broken }), "give either run, or check"],
  [() => defineOperator({ run: broken }), "kind is required"],
  [() => defineOperator({ kind: "k", color: "url(x)", run: broken }), "must be a colour"],
  [() => upload({ paths: [] }, { every: "1m" }), "it does not wait"],
  [() => sensor({ every: "0s" }, broken), "every must be longer than zero"],
  [(d) => d.task("a", upload({ paths: [d.task("b")] })), 'upload() holds the task "b" itself'],
  [(d) => d.task("a", { input: upload({ paths: [] }) }), "input holds an operator"],
  [(d) => d.task("a", { pool: "p" }, waitUntil("1h")), "a wait holds no slot, so pool would limit nothing"],
  [(d) => d.task("a", { maxActive: 1 }, sensor({}, broken)), "To limit its checks, give it a pool"],
  [(d) => d.task("a", { maxActive: 1 }, waitUntil(d.run.dueAt)), "so maxActive would limit nothing"],
  [(d) => d.task("a", { poolSlots: 2 }, broken), "poolSlots needs a pool"],
  [(d) => d.task("a", { onFailure: waitUntil("1h") }), "a notifier can't wait"],
])("a wrong operator is refused at its line: %#", (build, message) => {
  expect(loadErrorOf(build)).toEqual({
    message: expect.stringContaining(message),
    line: expect.stringMatching(/^\[\(/),
  });
});
