import { instanceName } from "@zonda/core/runs";
import { expect, test } from "vitest";
import { cancelBackfill, startBackfill } from "../../engine/src/backfills/commands.ts";
import { clear, type ClearRequest } from "../../engine/src/repair/clear.ts";
import { markRun, markTask, previewMark } from "../../engine/src/repair/mark.ts";
import type { Stack } from "../support/stack.ts";
import { attemptsIn, clearAsPreviewed } from "./clearing.ts";

export function repairCases(stack: () => Stack): void {
  const cleared = (request: ClearRequest): Promise<string[]> => clearAsPreviewed(stack(), request);

  async function notesOf(request: ClearRequest): Promise<string> {
    const { notes } = await clear(stack().engine, { ...request, dryRun: true });
    return notes.join("\n");
  }

  const counting = (name: string, body: string): string =>
    `const first = d.task("first", ({ attempt, fail }) => ${body});
     const list = d.task("${name}", { after: [first] }, () => [1, 2, 3]);
     const count = d.task("count", { input: list.output, triggerRule: "all_done" }, ({ input }) => input?.length ?? 0);
     d.task("double", { input: count.output }, ({ input }) => input * 2);
     d.map("each", { over: list.output, triggerRule: "all_done" }, ({ item }) => item);
     d.task("other", () => {});`;

  test.each(["clear", "clear_below", "mark"])("what went on from a failure runs again after a %s", async (how) => {
    const run = { dagId: `stale_${how}`, runId: "r" };
    await stack().define(run.dagId, "{}", counting("list", `attempt > 1 || fail("no")`));
    const key = await stack().trigger(run.dagId, { runId: run.runId });
    expect((await stack().finished(key)).tasks.double?.output).toBe(0);
    expect(await notesOf({ ...run, taskId: "list" })).toContain("do not run again: count, each, double.");
    if (how === "mark") await markTask(stack().engine, { ...run, taskId: "first", mapIndex: -1 }, "success", "test");
    else
      await cleared({ ...run, onlyFailed: true, ...(how === "clear_below" && { taskId: "first", downstream: true }) });
    expect(await stack().finished(key)).toMatchObject({
      state: "success",
      tasks: { double: { output: 6 }, "each[2]": { output: 3 }, other: { attempts: 1 } },
    });
  });

  test("a failed task that was renamed runs under its new name, and one that was removed is explained", async () => {
    const body = (name: string, work: string): string =>
      `const list = d.task("${name}", ${work});
       d.task("count", { input: list.output, triggerRule: "all_done" }, ({ input }) => input?.length ?? 0);`;
    await stack().define("renamed", "{}", body("old", `({ fail }) => fail("no")`));
    const run = { dagId: "renamed", runId: "r", onlyFailed: true };
    const key = await stack().trigger(run.dagId, { runId: run.runId });
    await stack().finished(key);
    await stack().define("renamed", "{}", body("fresh", "() => [1, 2]"));
    await expect(clear(stack().engine, { ...run, taskId: "old" })).rejects.toThrow("Give its new name");
    expect(await cleared(run)).toEqual(["fresh", "count"]);
    expect(await stack().finished(key)).toMatchObject({ state: "success", tasks: { count: { output: 2 } } });

    await stack().define("trimmed", "{}", `d.task("a"); d.task("b", ({ fail }) => fail("no"));`);
    await stack().run("trimmed", { runId: "r" });
    await stack().define("trimmed", "{}", `d.task("a");`);
    await expect(clear(stack().engine, { ...run, dagId: "trimmed" })).rejects.toThrow(
      'not in the latest version of "trimmed": b.',
    );
  });

  test("a clear by dates leaves the runs of a cancelled backfill that others have replaced", async () => {
    const { engine } = stack();
    const options = `{ schedule: "@daily", paused: true }`;
    await stack().define("refilled", options, `d.task("a", zonda.waitUntil("1000d"));`);
    const range = { dagId: "refilled", start: "2026-03-01", end: "2026-03-02" };
    const runsIn = (state: "running" | "failed"): Promise<{ runId: string }[]> =>
      engine.prisma.dagRun.findMany({ where: { dagId: "refilled", state }, orderBy: { logicalDate: "asc" } });
    const first = await startBackfill(engine, range, "test");
    await expect.poll(() => runsIn("running")).toHaveLength(2);
    await cancelBackfill(engine, first, "test");
    await stack().define("refilled", options, `d.task("a", ({ fail }) => fail("no"));`);
    await startBackfill(engine, range, "test");
    await expect.poll(() => runsIn("failed")).toHaveLength(2);

    const expected = (await runsIn("failed")).map(({ runId }) => `${runId} a`);
    expect(await notesOf(range)).toContain(first.slice(-8));
    expect(await cleared({ ...range, onlyFailed: true })).toEqual(expected);
  });

  test("a preview counts a map's elements, and names the failed tasks that marking a run turns successful", async () => {
    await stack().define(
      "wide",
      "{}",
      `d.task("sum", { after: [d.map("each", { over: [1, 2, 3] }, ({ item, fail }) => item !== 2 || fail("no"))] });`,
    );
    const run = { dagId: "wide", runId: "r" };
    await stack().run(run.dagId, { runId: run.runId });
    expect((await clear(stack().engine, { ...run, taskId: "each", dryRun: true })).cleared).toMatchObject([
      { taskCount: 3, failedCount: 1 },
    ]);
    expect(await notesOf(run)).toBe('Only 1 of the 3 in "each" failed, but all are cleared.');
    const preview = await previewMark(stack().engine, run, undefined, "success");
    expect(preview.map((one) => `${instanceName(one)} ${one.state} ${one.becomes}`)).toEqual([
      "each[1] failed success",
      "sum upstream_failed success",
    ]);
  });

  test("while a DAG's file does not load, only a clear that keeps the run's code is made", async () => {
    await stack().define("unloadable", "{}", `d.task("a");`);
    const run = { dagId: "unloadable", runId: "r" };
    await stack().run(run.dagId, { runId: run.runId });
    const { source, file } = await stack().engine.prisma.dag.findUniqueOrThrow({ where: { id: run.dagId } });
    const { id } = await stack().engine.prisma.loadError.create({
      data: { source, file, failure: { name: "SyntaxError", message: "Unexpected end" } },
    });
    await expect(clear(stack().engine, run)).rejects.toThrow(/does not load[^]*Unexpected end/);
    expect(await cleared({ ...run, keepVersion: true })).toEqual(["a"]);
    await stack().engine.prisma.loadError.delete({ where: { id } });
  });

  test("clearing one element's task with downstream runs only that copy again", async () => {
    await stack().define(
      "copies",
      "{}",
      `const copies = d.mapGroup("g", { over: ["A", "B", "C"] }, (g, item) => {
         const t1 = g.task("t1", { input: item }, ({ input, attempt }) => input + attempt);
         return g.task("t2", { input: t1.output }, ({ input }) => input);
       });
       d.task("all", { input: copies.output }, ({ input }) => input);`,
    );
    const key = await stack().trigger("copies", { runId: "r" });
    await stack().finished(key);
    const names = await cleared({ dagId: "copies", runId: "r", taskId: "g.t1", mapIndex: 1, downstream: true });
    expect(names).toEqual(["g.t1[1]", "g.t2[1]", "all"]);
    const picture = await stack().finished(key);
    expect(
      Object.keys(attemptsIn(picture))
        .filter((name) => attemptsIn(picture)[name] === 2)
        .sort(),
    ).toEqual(names.toSorted());
    expect(picture.tasks.all?.output).toEqual(["A1", "B2", "C1"]);
  });

  test("a map whose list changes keeps nothing of its old elements", async () => {
    await stack().define(
      "shrinks",
      "{}",
      `const list = d.task("list", ({ attempt }) => (attempt === 1 ? ["a", "b", "c"] : ["z", "a"]));
       const each = d.map("each", { over: list.output, label: (item) => item }, async ({ item, attempt, xcom }) => {
         if (attempt === 1) await xcom.push("old", item);
         return item === "z" ? undefined : item;
       });
       d.task("all", { input: each.output }, ({ input }) => input);`,
    );
    const key = await stack().trigger("shrinks", { runId: "r" });
    await stack().finished(key);
    expect(await cleared({ dagId: "shrinks", runId: "r", taskId: "list", downstream: true })).toEqual([
      "list",
      "each",
      "all",
    ]);
    const { tasks } = await stack().finished(key);
    expect([tasks.all?.output, tasks["each[2]"]]).toEqual([[undefined, "a"], undefined]);
    const { prisma } = stack().engine;
    const values = await prisma.value.findMany({ where: { runKey: key, taskId: "each" } });
    expect(values.map((value) => `${instanceName(value)} ${value.name}`).sort()).toEqual([
      "each item:0",
      "each item:1",
      "each[1] output",
    ]);
    expect(await prisma.attempt.count({ where: { runKey: key, taskId: "each" } })).toBe(5);
  });

  test("clears by dates and pattern, only what failed, on the latest version or the same", async () => {
    const body = (load: string, more = ""): string =>
      `d.chain(d.task("extract", () => {}), d.task("load", ${load}), d.task("report", () => {})); ${more}`;
    await stack().define(
      "mended",
      `{ timezone: "Asia/Tokyo" }`,
      body(`() => { throw new Error("bug"); }`, `d.task("old");`),
    );
    const keys = [];
    for (const day of [1, 2, 3])
      keys.push(await stack().trigger("mended", { runId: `day${day}`, logicalDate: `2026-03-0${day} 23:00` }));
    await Promise.all(keys.map((key) => stack().finished(key)));
    await stack().define("mended", `{ timezone: "Asia/Tokyo" }`, body("() => {}", `d.task("new");`));

    expect(await cleared({ dagId: "mended", runId: "day1", taskPattern: "^lo", keepVersion: true })).toEqual(["load"]);
    expect((await stack().finished(keys[0] ?? "")).tasks.load).toMatchObject({ attempts: 2, error: "bug" });

    expect(
      (await cleared({ dagId: "mended", start: "2 March 2026", end: "2026-03-03", onlyFailed: true })).sort(),
    ).toEqual(["day2", "day3"].flatMap((day) => ["load", "new", "report"].map((task) => `${day} ${task}`)));
    const picture = await stack().finished(keys[2] ?? "");
    expect([picture.state, attemptsIn(picture)]).toEqual(["success", { extract: 1, load: 2, report: 1, new: 1 }]);
  });

  test("refuses a wrong pattern, task or date with the reason", async () => {
    await stack().define("strict", "{}", `d.task("a");`);
    await stack().run("strict");
    const clearing = (request: Partial<ClearRequest>): Promise<unknown> =>
      clear(stack().engine, { dagId: "strict", ...request });
    await expect(clearing({ taskPattern: "*a" })).rejects.toThrow("is not a regular expression");
    await expect(clearing({ taskPattern: "b" })).rejects.toThrow('No task of "strict" matches "b"');
    await expect(clearing({ start: "03/04/2026" })).rejects.toThrow("ambiguous");
    await expect(clearing({ start: "2026-03-04", end: "2026-03-01" })).rejects.toThrow("before it starts");
  });

  test("a run that is marked failed stays so when a task's success comes late, until it is cleared", async () => {
    await stack().define(
      "marked",
      "{}",
      `d.chain(d.task("a", ({ attempt, signal }) => attempt > 1 || gate("never", signal)), d.task("b"));`,
    );
    const key = await stack().trigger("marked", { runId: "r" });
    await stack().reaches(key, "a", "running");
    const { id, worker } = await stack().engine.prisma.execution.findFirstOrThrow({ where: { runKey: key } });
    await markRun(stack().engine, { dagId: "marked", runId: "r" }, "failed", "test");
    await stack().engine.runs.submit(key, {
      type: "report",
      executionId: id,
      worker: worker ?? "",
      report: { outcome: { type: "success" } },
    });
    expect(await stack().picture(key)).toMatchObject({ state: "failed", tasks: { a: { state: "cancelled" } } });
    expect(await cleared({ dagId: "marked", runId: "r", onlyFailed: true })).toEqual(["a", "b"]);
    expect((await stack().finished(key)).state).toBe("success");
  });

  test("marking a task successful lets the rest run, but gives it no output", async () => {
    await stack().define(
      "excused",
      "{}",
      `const a = d.task("a", ({ fail }) => fail("no"));
       d.task("after", { after: [a] }, () => {});
       d.task("reads", { input: a.output }, () => {});`,
    );
    const key = await stack().trigger("excused", { runId: "r" });
    await stack().finished(key);
    const task = { dagId: "excused", runId: "r", mapIndex: -1 };
    await expect(markTask(stack().engine, { ...task, taskId: "z" }, "success", "test")).rejects.toThrow('no task "z"');
    await markTask(stack().engine, { ...task, taskId: "a" }, "success", "test");
    expect((await stack().finished(key)).tasks).toMatchObject({
      after: { state: "success" },
      reads: { state: "failed", error: expect.stringContaining("no output") },
    });
  });

  test("a mark never passes for a result: not in a map's output, a branch or an asset", async () => {
    await stack().define(
      "gaps",
      "{}",
      `const each = d.map("each", { over: [1, 2, 3], outlets: [zonda.asset("gaps")] }, ({ item, fail }) => (item === 2 ? fail("no") : item));
       d.task("sum", { input: each.output }, ({ input }) => input);
       d.task("left", { after: [d.task("pick", ({ fail }) => fail("no")).is("left")] });`,
    );
    const key = await stack().trigger("gaps", { runId: "r" });
    await stack().finished(key);
    const run = { dagId: "gaps", runId: "r" };
    await expect(markTask(stack().engine, { ...run, taskId: "pick", mapIndex: -1 }, "success", "test")).rejects.toThrow(
      "is a branch",
    );
    await expect(
      markTask(stack().engine, { ...run, taskId: "each[1]", mapIndex: -1 }, "success", "test"),
    ).rejects.toMatchObject({ code: "NOT_FOUND" });
    await markTask(stack().engine, { ...run, taskId: "each", mapIndex: 1 }, "success", "test");
    expect((await stack().finished(key)).tasks.sum).toMatchObject({
      state: "failed",
      error: expect.stringContaining("no output"),
    });
    await markTask(stack().engine, { ...run, taskId: "each", mapIndex: 1 }, "skipped", "test");
    expect((await stack().finished(key)).tasks.sum?.output).toEqual([1, 3]);
    expect(await stack().engine.prisma.assetUpdate.count({ where: { uri: "gaps" } })).toBe(0);
    await expect(clear(stack().engine, { ...run, taskId: "each", mapIndex: 9 })).rejects.toThrow("has an element 9");
  });
}
