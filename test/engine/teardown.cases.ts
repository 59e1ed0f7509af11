import { instanceName } from "@zonda/core/runs";
import { expect, test } from "vitest";
import { clear, type ClearRequest } from "../../engine/src/repair/clear.ts";
import { markRun, markTask, previewMark } from "../../engine/src/repair/mark.ts";
import type { Stack } from "../support/stack.ts";
import { attemptsIn, clearAsPreviewed } from "./clearing.ts";

export function teardownCases(stack: () => Stack): void {
  const cleared = (request: ClearRequest): Promise<string[]> => clearAsPreviewed(stack(), request);

  /** For a DAG's text: `note` adds a line to the file of that name. */
  const noting = (name: string): string =>
    `const note = (text) => fs.appendFileSync(${JSON.stringify(`${stack().root}/${name}`)}, text + "\\n");`;

  test("a teardown waits for all that is between it and its setup, and a mark sets up again for what it lets run", async () => {
    await stack().define(
      "cluster",
      "{}",
      `${noting("cluster")}
       const create = d.task("create", () => note("create"));
       const fast = d.task("fast", { after: [create] }, ({ fail }) => fail("no"));
       const slow = d.task("slow", { after: [create] }, async ({ signal }) => { await gate("slow", signal); note("slow"); });
       const join = d.task("join", { after: [fast, slow] }, () => note("join"));
       d.task("delete", { teardownOf: create, after: [join] }, () => note("delete"));`,
    );
    const run = { dagId: "cluster", runId: "r" };
    const key = await stack().trigger(run.dagId, { runId: run.runId });
    await stack().reaches(key, "join", "upstream_failed");
    expect((await stack().why(key, "delete"))?.message).toBe("It waits for slow.");
    await stack().open("slow");
    await stack().finished(key);

    const fast = { taskId: "fast", mapIndex: -1 };
    const preview = await previewMark(stack().engine, run, fast, "success");
    expect(preview.map(({ taskId, becomes }) => `${taskId} ${becomes}`)).toEqual([
      "create null",
      "fast success",
      "join null",
      "delete null",
    ]);
    await markTask(stack().engine, { ...run, ...fast }, "success", "test");
    expect((await stack().finished(key)).state).toBe("success");
    expect(await stack().lines("cluster")).toEqual(["create", "slow", "delete", "create", "join", "delete"]);
  });

  test.each([
    ["job", -1],
    ["each", 0],
  ])("a cleared %s waits for its new setup, however far below it", async (taskId, mapIndex) => {
    const dagId = `staged_${taskId}`;
    await stack().define(
      dagId,
      "{}",
      `const create = d.task("create", ({ attempt, signal }) => attempt === 1 || gate("${dagId}", signal));
       const stage = d.task("stage", { after: [create] }, () => {});
       const work = [d.task("job", { after: [stage] }, () => {}), d.map("each", { over: [1], after: [stage] }, () => {})];
       d.task("delete", { teardownOf: create, after: work }, () => {});`,
    );
    const name = instanceName({ taskId, mapIndex });
    const key = await stack().trigger(dagId, { runId: "r" });
    await stack().finished(key);
    expect(await cleared({ dagId, runId: "r", taskId, mapIndex })).toEqual(["create", name, "delete"]);
    await stack().reaches(key, "create", "running");
    expect((await stack().picture(key)).tasks[name]?.state).toBe("pending");
    await stack().open(dagId);
    expect(attemptsIn(await stack().finished(key))).toMatchObject({ create: 2, stage: 1, [name]: 2, delete: 2 });
  });

  test("a task that a new version puts before a teardown that has run gets the setup again", async () => {
    const body = (work: string): string =>
      `const up = d.task("up", () => {}); d.task("down", { teardownOf: up, after: [${work}] }, () => {});`;
    await stack().define("grown", "{}", body(""));
    await stack().run("grown", { runId: "r" });
    await stack().define("grown", "{}", body(`d.task("work", { after: [up] }, () => {})`));
    expect(await cleared({ dagId: "grown", runId: "r", taskId: "work" })).toEqual(["up", "work", "down"]);
  });

  test("a setup that is marked failed after it has done its work is still torn down", async () => {
    await stack().define(
      "disowned",
      "{}",
      `const up = d.task("up", () => {});
       d.task("down", { teardownOf: up, after: [d.task("work", { after: [up] }, ({ signal }) => gate("disowned", signal))] }, () => {});`,
    );
    const key = await stack().trigger("disowned", { runId: "r" });
    await stack().reaches(key, "work", "running");
    await markTask(stack().engine, { dagId: "disowned", runId: "r", taskId: "up", mapIndex: -1 }, "failed", "test");
    await stack().open("disowned");
    expect((await stack().finished(key)).tasks.down?.state).toBe("success");
  });

  test("clearing a running task stops it before the next attempt starts, and brings back its setup and teardown", async () => {
    await stack().define(
      "restart",
      "{}",
      `const note = (text) => fs.appendFileSync(${JSON.stringify(`${stack().root}/restart`)}, text + "\\n");
       const up = d.task("up", () => note("up"));
       const work = d.task("work", { after: [up] }, async ({ attempt, signal }) => {
         note("begin " + attempt);
         if (attempt === 1) await gate("never", signal);
         note("end " + attempt);
       });
       d.task("down", { teardownOf: up, after: [work] }, () => note("down"));`,
    );
    const key = await stack().trigger("restart", { runId: "r" });
    await expect.poll(() => stack().lines("restart")).toContain("begin 1");
    expect(await cleared({ dagId: "restart", runId: "r", taskId: "work" })).toEqual(["work"]);
    await stack().finished(key);
    expect(await stack().lines("restart")).toEqual(["up", "begin 1", "end 1", "begin 2", "end 2", "down"]);
    expect(await cleared({ dagId: "restart", runId: "r", taskId: "work" })).toEqual(["up", "work", "down"]);
  });

  test("a setup is not cleared while its work stands, alone or inside a mapped group", async () => {
    await stack().define(
      "standing",
      "{}",
      `const note = (text) => fs.appendFileSync(${JSON.stringify(`${stack().root}/standing`)}, text + "\\n");
       d.mapGroup("g", { over: [1] }, (g) => {
         const up = g.task("up", () => note("up"));
         const work = g.task("work", { after: [up] }, ({ attempt, signal }) => attempt > 1 || gate("never", signal));
         g.task("down", { teardownOf: up, after: [work] }, () => note("down"));
         return work;
       });`,
    );
    const run = { dagId: "standing", runId: "r" };
    const key = await stack().trigger(run.dagId, { runId: run.runId });
    await stack().reaches(key, "g.work[0]", "running");
    for (const taskId of ["g.up", "g", undefined]) {
      await expect(clear(stack().engine, { ...run, taskId })).rejects.toThrow(
        '"g.up[0]" would run again before "g.down[0]" has torn down its work',
      );
    }
    await markRun(stack().engine, run, "failed", "test");
    await stack().finished(key);
    await cleared({ ...run, taskId: "g.up", downstream: true });
    expect((await stack().finished(key)).state).toBe("success");
    expect(await stack().lines("standing")).toEqual(["up", "down", "up", "down"]);
  });

  test("no teardown is lost to a mark of its group, or to a version that lacks it", async () => {
    await stack().define(
      "owed",
      "{}",
      `d.task("other");
       d.mapGroup("g", { over: [1] }, (g) => {
         const up = g.task("up");
         const wait = g.task("wait", { after: [up] }, zonda.waitUntil("1d"));
         g.task("down", { teardownOf: up, after: [wait] }, () => {});
         return wait;
       });`,
    );
    const key = await stack().trigger("owed", { runId: "r" });
    await stack().reaches(key, "g.wait[0]", "waiting");
    await stack().define("owed", "{}", `d.task("other");`);
    await expect(clear(stack().engine, { dagId: "owed", runId: "r", taskId: "other" })).rejects.toThrow(
      "has yet to finish",
    );
    await markTask(stack().engine, { dagId: "owed", runId: "r", taskId: "g", mapIndex: -1 }, "failed", "test");
    expect(await stack().finished(key)).toMatchObject({
      state: "failed",
      tasks: { "g.down[0]": { state: "success", attempts: 1 } },
    });
  });
}
