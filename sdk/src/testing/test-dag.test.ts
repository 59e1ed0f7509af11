import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { runTask } from "../fixtures/run-task.ts";
import { type Context, dag } from "../index.ts";
import { testDag } from "./test-dag.ts";

describe("values", () => {
  test("flow through Refs at any depth, and keep their kinds", async () => {
    const made = {
      at: new Date(5),
      big: 7n,
      byId: new Map([[1, new Set(["x"])]]),
      bytes: Buffer.from("hi"),
      rows: [{ price: 2 }],
    };
    const flow = dag("d", {}, (d) => {
      const { output } = d.task("a", async () => made);
      const input = {
        all: output,
        list: [{ price: output.rows[0].price }],
        count: output.rows.length,
        none: output.rows[9].price,
        fixed: 1,
      };
      d.task("b", { input }, (ctx) => ctx.input);
      d.task("c", { input: output.big }, (ctx) => ctx.input + 1n);
    });
    expect(await testDag(flow)).toEqual({
      state: "success",
      variables: {},
      lastState: {},
      notified: [],
      triggered: [],
      tasks: {
        a: { state: "success", attempts: 1, output: made },
        b: {
          state: "success",
          attempts: 1,
          output: { all: made, list: [{ price: 2 }], count: 1, none: undefined, fixed: 1 },
        },
        c: { state: "success", attempts: 1, output: 8n },
      },
    });
  });

  test("that a body changes are new again for the next attempt and the next task", async () => {
    const greedy = dag("d", { defaults: { retries: 1 } }, (d) => {
      const a = d.task("a", () => [0]);
      d.task("b", { input: { own: [0], theirs: a.output } }, ({ input, attempt }) => {
        const lengths = [input.own.push(1), input.theirs.push(1)];
        if (attempt === 1) throw new Error("once more");
        return lengths;
      });
    });
    expect((await testDag(greedy)).tasks).toMatchObject({ a: { output: [0] }, b: { attempts: 2, output: [2, 2] } });
  });

  test("are undefined from a task that returned nothing or has no body", async () => {
    const quiet = dag("d", {}, (d) =>
      d.task("c", { input: [d.task("a", () => {}).output, d.task("b").output] }, ({ input }) => input),
    );
    expect((await testDag(quiet)).tasks.c?.output).toEqual([undefined, undefined]);
  });

  test("that can't be stored fail the task with no retry", async () => {
    expect(await runTask(() => ({ link: new URL("https://example.com") }), { retries: 3 })).toMatchObject({
      state: "failed",
      attempts: 1,
      error: { message: expect.stringContaining('The output of "a" can\'t be stored: link is an instance of URL.') },
    });
  });

  test("taken from a Ref in a body, and not from input, fail loudly", async () => {
    const closure = dag("d", {}, (d) => {
      const a = d.task("a", () => 1);
      d.task("bare", () => a.output);
      d.task("inside", () => ({ n: a.output }));
    });
    const { tasks } = await testDag(closure);
    expect(tasks.bare?.error?.message).toContain("a.output is a Ref");
    expect(tasks.inside?.error?.message).toContain("n is an instance of Ref");
  });

  test("cross a chain and a fan-in of 10,000 tasks in all", async () => {
    const large = dag("d", {}, (d) => {
      const steps = [d.task("t0", () => 0)];
      for (let i = 1; i < 9_999; i++)
        steps.push(d.task(`t${i}`, { input: steps[i - 1].output }, ({ input }) => input + 1));
      d.task("sum", { input: steps.map(({ output }) => output) }, ({ input }) => input.reduce((a, b) => a + b));
    });
    expect((await testDag(large)).tasks.sum?.output).toBe((9_998 * 9_999) / 2);
  });
});

describe("the run", () => {
  const params = z.object({
    table: z.string().transform((name) => `${name}!`),
    limits: z.array(z.number()).default([5]),
  });
  const typed = dag("typed", { params, timezone: "Pacific/Auckland" }, (d) => {
    d.task("refs", { input: [d.params.table, d.params.limits[0], d.run.ds] }, ({ input }) => input);
    d.task("ctx", ({ dagId, taskId, type, attempt, params, logicalDate, interval, ds }) => ({
      dagId,
      taskId,
      type,
      attempt,
      params,
      logicalDate,
      interval,
      ds,
    }));
  });

  test("has its params checked once, and its dates in the DAG's zone", async () => {
    const { tasks } = await testDag(typed, { params: { table: "t" }, logicalDate: "2026-03-04" });
    const logicalDate = new Date("2026-03-03T11:00:00Z");
    expect(tasks.refs?.output).toEqual(["t!", 5, "2026-03-04"]);
    expect(tasks.ctx?.output).toEqual({
      dagId: "typed",
      taskId: "ctx",
      type: "manual",
      attempt: 1,
      params: { table: "t!", limits: [5] },
      logicalDate,
      interval: { start: logicalDate, end: logicalDate },
      ds: "2026-03-04",
    });
  });

  test("is refused for wrong params, each named", async () => {
    await expect(testDag(typed, { params: { limits: [1, "2"] } as never })).rejects.toThrow(
      /^Wrong params for the DAG "typed": table: .*expected string.*; limits\[1\]: .*expected number/,
    );
  });

  test("is refused for an ambiguous date, an unknown option or what is no DAG", async () => {
    await expect(testDag(typed, { logicalDate: "03/04/2026" })).rejects.toThrow("ambiguous");
    await expect(testDag(typed, { stubs: {} } as never)).rejects.toThrow('Did you mean "stub"?');
    await expect(testDag(undefined as never)).rejects.toThrow("must be what dag() returned, not undefined");
  });

  test("of a DAG with no tasks succeeds", async () => {
    expect(await testDag(dag("d", {}, () => {}))).toEqual({
      state: "success",
      tasks: {},
      variables: {},
      lastState: {},
      notified: [],
      triggered: [],
    });
  });
});

describe("a failure", () => {
  test("is retried, and days of backoff take no time", async () => {
    const body = ({ attempt }: Context) => (attempt < 4 ? Promise.reject(new Error("busy")) : "done");
    expect(await runTask(body, { retries: 3, retryDelay: "1d", backoff: { factor: 2, max: "3d" } })).toEqual({
      state: "success",
      attempts: 4,
      output: "done",
    });
  });

  test("gives the very error of the last attempt", async () => {
    const errors = [new Error("first"), new RangeError("second")];
    const task = await runTask(({ attempt }) => Promise.reject(errors[attempt - 1]), { retries: 1 });
    expect(task).toMatchObject({ state: "failed", attempts: 2 });
    expect(task.error).toBe(errors[1]);
  });

  test("that is no Error is given as one", async () => {
    expect((await runTask(() => Promise.reject({ status: 503 }))).error).toEqual(new Error("Threw { status: 503 }"));
    expect(await runTask(() => Promise.reject(undefined))).toMatchObject({
      state: "failed",
      error: { message: "Threw undefined" },
    });
  });

  test("by time-out aborts the signal, waits for no body, and is retried", async () => {
    const signals: AbortSignal[] = [];
    const task = await runTask(({ signal }) => new Promise(() => signals.push(signal)), {
      timeout: "5ms",
      retries: 1,
    });
    expect(task).toMatchObject({
      state: "failed",
      attempts: 2,
      error: { name: "TimeoutError", message: expect.stringContaining("5ms") },
    });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  test("by time-out also befalls a body that blocks for too long", async () => {
    const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
    expect(await runTask(block, { timeout: "5ms" })).toMatchObject({
      state: "failed",
      error: { name: "TimeoutError" },
    });
  });

  test("does not come early from a time-out longer than a timer can hold", async () => {
    expect(await runTask(() => sleep(5, "done"), { timeout: "30d" })).toMatchObject({ output: "done" });
  });
});

describe("a stub", () => {
  const real = vi.fn(() => 1);
  const piped = dag("d", {}, (d) => {
    const { result } = d.group("g", (g) => g.task("extract", { input: 20 }, real));
    d.chain(
      d.task("double", { input: result.output }, ({ input }) => input * 2),
      d.task("end"),
    );
  });

  test("stands in for a body, for one test only", async () => {
    const { tasks } = await testDag(piped, { stub: { "g.extract": ({ input }) => input + 1, end: () => "ran" } });
    expect([tasks.double?.output, tasks.end?.output, real.mock.calls.length]).toEqual([42, "ran", 0]);
    expect((await testDag(piped)).tasks.double?.output).toBe(2);
  });

  test("of an unknown task is refused", async () => {
    await expect(testDag(piped, { stub: { extract: () => 1 } })).rejects.toThrow(
      'no task "extract" to stub. Did you mean "g.extract"?',
    );
  });
});
