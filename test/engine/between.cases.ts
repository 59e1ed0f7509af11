import { expect, test } from "vitest";
import { startBackfill } from "../../engine/src/backfills/commands.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import { markRun, markTask } from "../../engine/src/repair/mark.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import { setPaused } from "../../engine/src/schedules/pause.ts";
import type { Stack } from "../support/stack.ts";

export function betweenCases(stack: () => Stack): void {
  test("waitForTask watches the target's run for its date, and is cleared with it", async () => {
    await stack().define(
      "daily",
      `{ schedule: "@daily" }`,
      `d.chain(d.task("load", () => {}), d.task("other", () => {}));`,
    );
    await stack().define(
      "nightly",
      `{ schedule: "0 2 * * *" }`,
      `d.chain(d.task("first"), d.task("ready", zonda.waitForTask({ dag: "daily", task: "load", clearWithIt: true })), d.task("report", () => {}));`,
    );
    const watcher = await stack().trigger("nightly", { logicalDate: "2026-03-04 02:00" });
    const nextNight = await stack().trigger("nightly", { logicalDate: "2026-03-05 02:00" });
    await expect
      .poll(async () => (await stack().why(watcher, "ready"))?.message)
      .toContain("a run for 2026-03-04T00:00:00.000Z");
    await stack().run("daily", { logicalDate: "2026-03-04", runId: "r" });
    expect((await stack().finished(watcher)).state).toBe("success");
    expect((await stack().picture(nextNight)).tasks.ready?.state).toBe("waiting");

    const clearing = async (taskId: string): Promise<string[]> =>
      (await clear(stack().engine, { dagId: "daily", runId: "r", taskId })).cleared.map(
        (one) => `${one.dagId}.${one.taskId}`,
      );
    expect(await clearing("other")).toEqual(["daily.other"]);
    expect(await clearing("load")).toEqual(["daily.load", "nightly.ready", "nightly.report"]);
    expect((await stack().finished(watcher)).tasks).toMatchObject({
      first: { attempts: 1 },
      report: { state: "success", attempts: 2 },
    });
  });

  test("waitForTask waits for every run in its interval, and is cleared with any of them", async () => {
    await stack().define("often", `{ schedule: "0 */8 * * *" }`, `d.task("load");`);
    await stack().define(
      "seldom",
      `{ schedule: "@daily" }`,
      `d.task("all", zonda.waitForTask({ dag: "often", task: "load", clearWithIt: true }));
       d.task("last", zonda.waitForTask({ dag: "often", offset: "-16h", clearWithIt: true }));`,
    );
    const runAt = (hour: string) => stack().run("often", { logicalDate: `2026-03-04 ${hour}:00`, runId: `h${hour}` });
    await stack().trigger("seldom", { logicalDate: "2026-03-05" });
    const key = await stack().trigger("seldom", { logicalDate: "2026-03-04" });
    await runAt("00");
    await runAt("16");
    await stack().reaches(key, "last", "success");
    await expect
      .poll(async () => (await stack().why(key, "all"))?.message)
      .toContain("a run for 2026-03-04T08:00:00.000Z. 2 of 3 runs are ready.");
    await runAt("08");
    expect((await stack().finished(key)).state).toBe("success");

    const clearing = async (runId: string): Promise<string[]> =>
      (await clear(stack().engine, { dagId: "often", runId, dryRun: true })).cleared.map(({ taskId }) => taskId);
    expect(await clearing("h08")).toEqual(["load", "all"]);
    expect(await clearing("h16")).toEqual(["load", "all", "last"]);
  });

  test("waitForTask asks for no run of a date that the target covered under its earlier schedule", async () => {
    await stack().define("quickened", `{ schedule: "@daily" }`, `d.task("load");`);
    await stack().run("quickened", { logicalDate: "2026-03-04" });
    await stack().define("quickened", `{ schedule: "@hourly" }`, `d.task("load");`);
    await stack().define("steady", `{ schedule: "@daily" }`, `d.task("a", zonda.waitForTask({ dag: "quickened" }));`);
    expect((await stack().run("steady", { logicalDate: "2026-03-04" })).state).toBe("success");
  });

  test("a task of a mapped group is judged by all its copies, or by its group if that never expanded", async () => {
    await stack().define(
      "grouped",
      "{ params: z.object({ list: z.array(z.string()).optional() }) }",
      `const list = d.task("list", ({ params, fail }) => params.list ?? fail("down"));
       d.mapGroup("g", { over: list.output }, (g, item) =>
         g.task("load", { input: item, dependsOnPast: true }, ({ input, fail }) => input !== "bad" || fail("no")));`,
    );
    await stack().define("onlooker", "{}", `d.task("a", zonda.waitForTask({ dag: "grouped", task: "g.load" }));`);
    const start = (day: number, list?: string[]) =>
      stack().trigger("grouped", { logicalDate: `2026-03-0${day}`, runId: `d${day}`, params: list ? { list } : {} });
    const noteOf = (runKey: string) =>
      expect.poll(async () => {
        const where = { runKey, watches: "grouped" };
        return (await stack().engine.prisma.taskInstance.findFirst({ where }))?.note;
      });
    const markDone = (runId: string) => markRun(stack().engine, { dagId: "grouped", runId }, "success", "ada");

    await start(1);
    const second = await start(2, ["good", "bad"]);
    await noteOf(second).toContain('g.load is upstream_failed in the run "d1"');
    await markDone("d1");
    await stack().finished(second);
    const third = await start(3, ["good"]);
    const onlooker = await stack().trigger("onlooker", { logicalDate: "2026-03-02" });
    await noteOf(third).toContain('g.load is failed in the run "d2"');
    await noteOf(onlooker).toContain('"g.load" in the run "d2" of "grouped", which is failed');
    await markDone("d2");
    expect((await stack().finished(onlooker)).state).toBe("success");
    expect((await stack().finished(await start(4, []))).state).toBe("success");
    expect((await stack().finished(await start(5, ["a", "b", "c"]))).state).toBe("success");
  });

  test("of two runs for one date, waitForTask goes by the one that is running again", async () => {
    await stack().define(
      "twin",
      "{}",
      `d.task("load", ({ attempt, signal }) => attempt === 1 || gate("twin", signal));`,
    );
    await stack().define("reader", "{}", `d.task("ready", zonda.waitForTask({ dag: "twin", task: "load" }));`);
    const logicalDate = "2026-03-04";
    for (const runId of ["older", "newer"]) await stack().run("twin", { logicalDate, runId });
    await clear(stack().engine, { dagId: "twin", runId: "older" });

    const reader = await stack().trigger("reader", { logicalDate });
    await expect.poll(async () => (await stack().why(reader, "ready"))?.message).toContain('the run "older"');
    await stack().open("twin");
    expect((await stack().finished(reader)).state).toBe("success");
  });

  test("a run that was cancelled before it started does not hide its date's success from dependsOnPast", async () => {
    await stack().define(
      "journal",
      "{ maxActiveRuns: 1 }",
      `d.task("a", { dependsOnPast: true }, ({ runId, signal }) => runId !== "busy" || gate("journal", signal));`,
    );
    await stack().run("journal", { logicalDate: "2026-03-04" });
    await stack().trigger("journal", { logicalDate: "2026-03-01", runId: "busy" });
    await stack().trigger("journal", { logicalDate: "2026-03-04", runId: "mistake" });
    await cancelRun(stack().engine, { dagId: "journal", runId: "mistake" }, "ada");
    await stack().open("journal");
    expect((await stack().run("journal", { logicalDate: "2026-03-05" })).state).toBe("success");
  });

  test("triggerDag rejoins its run on a retry, and fails with it", async () => {
    await stack().define(
      "child",
      "{ params: z.object({ ok: z.boolean() }) }",
      `d.task("a", ({ params, fail }) => params.ok || fail("no"));`,
    );
    await stack().define(
      "parent",
      `{ defaults: { retries: 1, retryDelay: "0s" } }`,
      `d.task("good", zonda.triggerDag("child", { params: { ok: true }, wait: true }));
       d.task("bad", zonda.triggerDag("child", { params: { ok: false }, wait: true }));`,
    );
    const { tasks } = await stack().run("parent");
    const children = await stack().engine.prisma.dagRun.findMany({
      where: { dagId: "child" },
      orderBy: { state: "asc" },
    });
    expect(children.map(({ state }) => state)).toEqual(["success", "failed"]);
    expect(tasks).toMatchObject({
      good: { output: { runId: children[0]?.runId } },
      bad: { state: "failed", attempts: 2 },
    });
  });

  test("a run that triggerDag waits for is cancelled when that task is stopped", async () => {
    await stack().define("long", "{}", `d.task("a", zonda.waitUntil("1d"));`);
    await stack().define("caller", "{}", `d.task("a", zonda.triggerDag("long", { wait: true }));`);
    const key = await stack().trigger("caller", { runId: "r" });
    await stack().reaches(key, "a", "waiting");
    await clear(stack().engine, { dagId: "caller", runId: "r" });
    await expect
      .poll(() => stack().engine.prisma.dagRun.findMany({ where: { dagId: "long" }, orderBy: { key: "asc" } }))
      .toMatchObject([{ state: "cancelled" }, { state: "running" }]);
  });

  test("every update of an asset is consumed exactly once, paused or not", async () => {
    for (const name of ["x", "y"]) {
      await stack().define(`make_${name}`, "{}", `d.task("a", { outlets: [zonda.asset("s3://${name}")] }, () => {});`);
    }
    const consumer = (when: string, paused: boolean): string =>
      `{ schedule: { assets: [zonda.asset("s3://x"), zonda.asset("s3://y")], when: "${when}" }, paused: ${paused}, maxActiveRuns: 1 }`;
    const body = `d.task("a", ({ assets }) => assets.map(({ runId }) => runId));`;
    await stack().define("on_any", consumer("any", false), body);
    await stack().define("on_all", consumer("all", true), body);
    const consumed = async (dagId: string): Promise<unknown[]> => {
      const runs = await stack().engine.prisma.dagRun.findMany({ where: { dagId, runId: { startsWith: "asset__" } } });
      return Promise.all(runs.map(async ({ key }) => (await stack().finished(key)).tasks.a?.output));
    };

    const xs = ["x1", "x2", "x3", "x4", "x5"];
    await Promise.all(xs.map((runId) => stack().run("make_x", { runId })));
    await setPaused(stack().engine, "on_all", false);
    await expect.poll(async () => (await consumed("on_any")).flat().map(String).sort()).toEqual(xs);
    expect(await consumed("on_all")).toEqual([]);
    await stack().run("make_y", { runId: "y1" });
    await expect.poll(() => consumed("on_all")).toEqual([expect.arrayContaining([...xs, "y1"])]);
    await expect.poll(async () => (await consumed("on_any")).flat().map(String).sort()).toEqual([...xs, "y1"]);
  });

  test("dependsOnPast waits for the run before, and gives way when that run is cleared", async () => {
    await stack().define(
      "ledger",
      "{ maxActiveRuns: 1 }",
      `d.task("a", { dependsOnPast: true }, ({ ds, attempt, fail }) => ds === "2026-03-03" || attempt > 1 || fail("no"));`,
    );
    const first = await stack().trigger("ledger", { runId: "first", logicalDate: "2026-03-01" });
    const second = await stack().trigger("ledger", { runId: "second", logicalDate: "2026-03-02" });
    await expect
      .poll(async () => (await stack().why(second, "a"))?.message)
      .toContain('a is failed in the run "first"');

    await clear(stack().engine, { dagId: "ledger", runId: "first" });
    expect((await stack().finished(first)).state).toBe("success");
    expect((await stack().finished(second)).state).toBe("failed");

    const third = await stack().trigger("ledger", { logicalDate: "2026-03-03" });
    await markTask(stack().engine, { dagId: "ledger", runId: "second", taskId: "a", mapIndex: -1 }, "success", "test");
    expect((await stack().finished(third)).state).toBe("success");
  });

  test("under dependsOnPast, a manual run gives its only slot to a queued run of an earlier date", async () => {
    await stack().define(
      "overtaken",
      `{ schedule: "@daily", maxActiveRuns: 1 }`,
      `d.task("a", { dependsOnPast: true }, ({ runId, signal }) => runId !== "busy" || gate("overtaken", signal));`,
    );
    await stack().reaches(
      await stack().trigger("overtaken", { runId: "busy", logicalDate: "2026-03-01" }),
      "a",
      "running",
    );
    const later = await stack().trigger("overtaken", { logicalDate: "2026-03-09" });
    await startBackfill(stack().engine, { dagId: "overtaken", start: "2026-03-03", end: "2026-03-03" }, "test");
    const where = { dagId: "overtaken", type: "backfill" } as const;
    const backfilled = () => stack().engine.prisma.dagRun.findMany({ where, select: { state: true } });
    await expect.poll(backfilled).toEqual([{ state: "queued" }]);
    await stack().open("overtaken");
    expect((await stack().finished(later)).state).toBe("success");
    expect(await backfilled()).toEqual([{ state: "success" }]);
  });

  test("a backfill that is repeated reruns the date that its later dates depend on", async () => {
    const ready = JSON.stringify(`${stack().root}/gate-mended`);
    await stack().define(
      "stepwise",
      `{ schedule: "@daily", maxActiveRuns: 2 }`,
      `d.task("a", { dependsOnPast: true }, ({ fail }) => fs.existsSync(${ready}) || fail("no"));`,
    );
    const { prisma } = stack().engine;
    const request = { dagId: "stepwise", start: "2026-03-01", end: "2026-03-04" };
    await startBackfill(stack().engine, request, "test");
    await expect.poll(() => prisma.taskInstance.count({ where: { watches: "stepwise" } })).toBe(2);
    await stack().open("mended");
    await startBackfill(stack().engine, request, "test");
    await expect.poll(() => prisma.backfill.count({ where: { dagId: "stepwise", endedAt: null } })).toBe(0);
    expect(await prisma.dagRun.count({ where: { dagId: "stepwise", state: "success" } })).toBe(4);
  });

  test("a mapped group updates an asset once, and only if every copy succeeded", async () => {
    await stack().define(
      "parts",
      "{ params: z.object({ bad: z.number() }) }",
      `d.mapGroup("g", { over: [1, 2, 3] }, (g, item) =>
         g.task("a", { input: item, outlets: [zonda.asset("parts")] }, ({ input, params, fail }) => input !== params.bad || fail("no")));`,
    );
    await stack().run("parts", { runId: "partial", params: { bad: 3 } });
    await stack().run("parts", { runId: "whole", params: { bad: 0 } });
    expect(await stack().engine.prisma.assetUpdate.findMany({ where: { uri: "parts" } })).toMatchObject([
      { runId: "whole" },
    ]);
  });

  test("waitForTask fails at once on a task that its DAG does not have", async () => {
    await stack().define("typo", "{}", `d.task("a", zonda.waitForTask({ dag: "typo", task: "b", offset: "1d" }));`);
    expect((await stack().run("typo")).tasks.a?.error).toContain('has no task "b"');
  });
}
