import { decode } from "@zonda/core/values";
import { expect, test } from "vitest";
import { clear } from "../../engine/src/repair/clear.ts";
import { markTask } from "../../engine/src/repair/mark.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import { resetState } from "../../engine/src/state/commands.ts";
import type { Stack } from "../support/stack.ts";

const ADD_ONE = `async ({ state }) => {
  await state.set("n", (await state.get("n", { default: 0 })) + 1);
  return state.get("n");
}`;

export function stateCases(stack: () => Stack): void {
  const stored = async (dagId: string): Promise<Record<string, unknown>> => {
    const rows = await stack().engine.prisma.state.findMany({ where: { dagId } });
    return Object.fromEntries(rows.map(({ key, name, data }) => [key ? `${key}/${name}` : name, decode(data)]));
  };
  const note = (file: string): string => `fs.appendFileSync(${JSON.stringify(`${stack().root}/${file}`)}, "x\\n");`;
  const noted = (file: string): Promise<void> => expect.poll(() => stack().lines(file)).toEqual(["x"]);

  test("each key has its own, and a run goes on from the last", async () => {
    await stack().define(
      "keyed",
      `{ params: z.object({ id: z.string() }), perKey: { by: "id" } }`,
      `d.task("a", ${ADD_ONE});`,
    );
    const outputs = [];
    for (const id of ["x", "y", "x"]) outputs.push((await stack().run("keyed", { params: { id } })).tasks.a?.output);
    expect(outputs).toEqual([1, 1, 2]);
    expect(await stored("keyed")).toEqual({ "x/n": 2, "y/n": 1 });
  });

  test("an attempt that fails, skips or times out stores nothing", async () => {
    await stack().define(
      "unstored",
      "{}",
      `d.task("fails", async ({ state }) => { await state.set("a", 1); throw new Error("no"); });
       d.task("skips", async ({ state, skip }) => { await state.set("b", 1); skip(); });
       d.task("late", { timeout: "2s" }, async ({ state, signal }) => { await state.set("c", 1); await gate("never", signal); });
       d.task("retried", { retries: 1, retryDelay: "0s" }, async ({ state, attempt }) => {
         await state.set("d" + attempt, 1);
         if (attempt === 1) throw new Error("no");
       });`,
    );
    await stack().run("unstored");
    expect(await stored("unstored")).toEqual({ d2: 1 });
  });

  test.each([
    ["cancelled", (dagId: string) => cancelRun(stack().engine, { dagId, runId: "r" }, "ada")],
    [
      "marked",
      (dagId: string) => markTask(stack().engine, { dagId, runId: "r", taskId: "a", mapIndex: -1 }, "success", "ada"),
    ],
    [
      "lost",
      (_: string, runKey: string, executionId: string) =>
        stack().engine.runs.submit(runKey, { type: "lost", executionId }),
    ],
  ])("a success that is reported once its attempt was %s stores nothing", async (dagId, stop) => {
    await stack().define(dagId, "{}", `d.task("a", { queue: "played" }, () => {});`);
    const { runs, prisma } = stack().engine;
    const runKey = await stack().trigger(dagId, { runId: "r" });
    const { id: executionId } = await prisma.execution.findFirstOrThrow({ where: { runKey } });
    await runs.submit(runKey, { type: "claim", executionId, worker: "w" });
    await stop(dagId, runKey, executionId);
    const report = {
      outcome: { type: "success" as const },
      state: { reads: [], writes: [{ name: "n", data: "[1]" }] },
    };
    await runs.submit(runKey, { type: "report", executionId, worker: "w", report });
    expect(await stored(dagId)).toEqual({});
  });

  test("runs and elements that count at once, on two workers, lose no update", async () => {
    await using _ = await stack().addWorker({}, await stack().addEngine());
    await stack().define(
      "racing",
      "{ maxActiveRuns: 4 }",
      `d.map("a", { over: [1, 2, 3], retries: 12, retryDelay: "0s" }, ${ADD_ONE});`,
    );
    const runs = await Promise.all([1, 2, 3, 4].map(() => stack().run("racing")));
    const outputs = runs.flatMap(({ tasks }) => [0, 1, 2].map((at) => Number(tasks[`a[${at}]`]?.output)));
    expect(outputs.sort((a, b) => a - b)).toEqual(Array.from({ length: 12 }, (_, at) => at + 1));
    expect(await stored("racing")).toEqual({ n: 12 });
  });

  test("a reset is not undone by an attempt that read before it", async () => {
    await stack().define(
      "reset",
      "{}",
      `d.task("a", async ({ state, runId }) => {
         const n = await state.get("n", { default: 0 });
         if (runId === "slow") { ${note("reset")} await gate("reset"); }
         await state.set("n", n + 1);
         await state.set("other", 1);
       });`,
    );
    await stack().run("reset");
    const slow = await stack().trigger("reset", { runId: "slow" });
    await noted("reset");
    expect(await resetState(stack().engine, { dagId: "reset" })).toBe(2);
    await stack().open("reset");
    expect((await stack().finished(slow)).tasks.a?.error).toContain('"n" was reset after this attempt read it');
    expect(await stored("reset")).toEqual({});
  });

  test("a cleared task can't put back a cursor that another task of its run read long ago", async () => {
    await stack().define(
      "split",
      "{}",
      `const read = d.task("read", ({ state }) => state.get("n", { default: 0 }));
       d.task("write", { input: read.output }, ({ state, input }) => state.set("n", input + 1));`,
    );
    const old = await stack().trigger("split", { runId: "old" });
    await stack().finished(old);
    await stack().run("split", { runId: "new" });
    await clear(stack().engine, { dagId: "split", runId: "old", taskId: "write" });
    expect((await stack().finished(old)).tasks.write?.error).toContain('set by the run "new" after this run last saw');
    expect(await stored("split")).toEqual({ n: 2 });
    await clear(stack().engine, { dagId: "split", runId: "old" });
    expect((await stack().finished(old)).state).toBe("success");
    expect(await stored("split")).toEqual({ n: 3 });
  });

  test("a run of an earlier date does not replace what it never read", async () => {
    await stack().define("dated", "{}", `d.task("a", ({ state, ds }) => state.set("day", ds));`);
    for (const logicalDate of ["2020-01-02", "2020-01-03"]) await stack().run("dated", { logicalDate });
    expect((await stack().run("dated", { logicalDate: "2020-01-01" })).tasks.a?.error).toContain("later logical date");
    expect(await stored("dated")).toEqual({ day: "2020-01-03" });
  });

  test("undefined unsets a name, and there is a limit to how many are set", async () => {
    await stack().define(
      "many",
      "{}",
      `const fill = d.task("fill", async ({ state }) => { for (let n = 0; n < 1000; n++) await state.set("n" + n, n); });
       const swap = d.task("swap", { after: [fill] }, async ({ state }) => { await state.set("n0", undefined); await state.set("new", 1); });
       d.task("over", { after: [swap] }, ({ state }) => state.set("over", 1));`,
    );
    expect((await stack().run("many")).tasks.over?.error).toContain("limited to 1000 names");
    const names = Object.keys(await stored("many"));
    expect([names.length, names.includes("new"), names.includes("n0")]).toEqual([1000, true, false]);
  });
}
