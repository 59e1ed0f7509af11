import { describe, expect, test } from "vitest";
import { runTask } from "../fixtures/run-task.ts";
import { type Body, type Context, dag } from "../index.ts";
import { testDag } from "../testing/test-dag.ts";

describe("ctx.skip and ctx.fail", () => {
  const swallowing =
    (end: (ctx: Context) => never, then: (error: unknown, ctx: Context) => unknown) => (ctx: Context) => {
      try {
        return end(ctx);
      } catch (error) {
        return then(error, ctx);
      }
    };

  test("end the task with no retry", async () => {
    expect(await runTask(({ skip }) => skip("no files"), { retries: 2 })).toEqual({ state: "skipped", attempts: 1 });
    expect(await runTask(({ fail }) => fail("bad data"), { retries: 2 })).toMatchObject({
      state: "failed",
      attempts: 1,
      error: { message: "bad data" },
    });
  });

  test("hold though the body catches them", async () => {
    const wrap = (cause: unknown) => Promise.reject(new Error("wrapped", { cause }));
    for (const then of [() => "fine", wrap]) {
      expect(await runTask(swallowing((ctx) => ctx.skip(), then))).toEqual({ state: "skipped", attempts: 1 });
      expect(
        await runTask(
          swallowing((ctx) => ctx.fail("bad"), then),
          { retries: 1 },
        ),
      ).toMatchObject({ state: "failed", attempts: 1, error: { message: "bad" } });
    }
  });

  test("a skip hides no later failure", async () => {
    for (const then of [() => Promise.reject(new Error("later")), (_: unknown, ctx: Context) => ctx.fail("later")]) {
      expect(await runTask(swallowing((ctx) => ctx.skip(), then))).toMatchObject({
        state: "failed",
        error: { message: "later" },
      });
    }
  });
});

describe("ctx.xcom", () => {
  test("pulls what any upstream task pushed or returned, in its last attempt", async () => {
    const passing = dag("d", {}, (d) => {
      const a = d.task("a", { retries: 1 }, async ({ xcom, attempt }) => {
        await xcom.push(`try${attempt}`, new Date(attempt));
        if (attempt === 1) throw new Error("once more");
        return "out";
      });
      const c = d.task("c", ({ xcom: { pull } }) =>
        Promise.all([pull("b"), pull("a"), pull("a", "try1"), pull("a", "try2")]),
      );
      d.chain(a, d.task("b"), c);
    });
    expect((await testDag(passing)).tasks.c?.output).toEqual([undefined, "out", undefined, new Date(2)]);
  });

  test("refuses a task that is not upstream", async () => {
    const apart = dag("d", {}, (d) => {
      d.task("extract");
      for (const from of ["extract", "extrct", "from_itself"])
        d.task(from === "from_itself" ? from : `from_${from}`, ({ xcom }) => xcom.pull(from));
    });
    const { tasks } = await testDag(apart);
    expect(tasks.from_extract?.error?.message).toContain('can\'t pull from "extract", which is not upstream');
    expect(tasks.from_itself?.error?.message).toContain("not upstream");
    expect(tasks.from_extrct?.error?.message).toContain('Did you mean "extract"?');
  });

  test.each<[string, Body<Context, unknown>]>([
    ["The key of an XCom must be text", ({ xcom }) => xcom.push("", 1)],
    ['The XCom "k" of "a" can\'t be stored', ({ xcom }) => xcom.push("k", () => 1)],
    ["limit of 1000 XComs", ({ xcom }) => Promise.all(Array.from({ length: 1_001 }, (_, i) => xcom.push(`k${i}`, i)))],
    [
      "together larger than the limit of 32 MiB",
      ({ xcom }) => Promise.all(["x", "y"].map((key) => xcom.push(key, key.repeat(17 * 2 ** 20)))),
    ],
  ])("refuses to push: %s", async (message, body) => {
    expect((await runTask(body)).error?.message).toContain(message);
  });
});
