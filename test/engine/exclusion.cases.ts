import { Claims } from "@zonda/engine/executions";
import { endLease, renewLease, takeLease } from "@zonda/engine/workers";
import { expect, test } from "vitest";
import { admission } from "../../engine/src/pools/admission.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import { runStarter } from "../../engine/src/runs/run-starter.ts";
import { timers } from "../../engine/src/runs/timers.ts";
import { reaper } from "../../engine/src/workers/reaper.ts";
import type { Stack } from "../support/stack.ts";

/** The stack's own worker only expands maps. Bodies go to a queue from which the test claims them. */
export function exclusionCases(stack: () => Stack): void {
  const bodiesOf = (dagId: string) =>
    stack().engine.prisma.execution.findMany({ where: { call: "body", run: { dagId } } });

  async function makePasses(): Promise<void> {
    for (const loop of [reaper, timers, runStarter, admission]) await loop(stack().engine).pass();
  }

  /** Starts a run, and has a worker named after the DAG claim its first body. */
  async function claimed(id: string, options: string, body: string) {
    const { engine } = stack();
    await stack().define(id, options, body);
    const runKey = await stack().trigger(id, { runId: "first" });
    await expect.poll(() => bodiesOf(id)).toHaveLength(1);
    const { id: executionId } = await engine.prisma.execution.findFirstOrThrow({ where: { runKey, call: "body" } });
    const profile = { id, host: "test", queues: [], concurrency: 1 };
    await takeLease(engine, profile);
    await new Claims(engine, "").claim({ runKey, executionId }, id);
    const giveUp = async (): Promise<void> => {
      await engine.prisma.worker.update({ where: { id }, data: { givenUp: true, leaseUntil: new Date(0) } });
      await makePasses();
    };
    const onlyLostBody = async (): Promise<void> => {
      await makePasses();
      expect(await bodiesOf(id)).toMatchObject([{ id: executionId, stopping: true }]);
    };
    return { runKey, executionId, profile, giveUp, onlyLostBody };
  }

  const task = (options: string): string => `d.task("a", { queue: "none", retryDelay: "0s", ${options} }, () => {});`;

  test.each([
    ["max_active", "{}", task("maxActive: 1"), "a"],
    ["full_pool", "{}", task(`pool: "pair", poolSlots: 2`), "a"],
    ["max_active_runs", "{ maxActiveRuns: 1 }", task(""), undefined],
    ["per_key", `{ params: z.object({ id: z.number().default(1) }), perKey: { by: "id" } }`, task(""), undefined],
  ])(
    "under %s, another run waits until a lost body must have stopped, and says so",
    async (id, options, body, taskId) => {
      const { prisma } = stack().engine;
      await prisma.pool.createMany({ data: { name: "pair", slots: 2 }, skipDuplicates: true });
      const lost = await claimed(id, options, body);
      const second = await stack().trigger(id);
      await lost.giveUp();
      expect((await stack().finished(lost.runKey)).tasks.a?.error).toContain("lost its connection");
      await lost.onlyLostBody();
      expect((await stack().why(second, taskId))?.message).toContain(
        `"a" of the run "first" may still be running on the lost worker ${id}. It keeps its place until 20`,
      );
      expect(await renewLease(stack().engine, lost.profile)).toBeUndefined();

      await prisma.worker.update({ where: { id }, data: { tasksEndBy: new Date(0) } });
      await expect.poll(() => bodiesOf(id)).toMatchObject([{ worker: null }]);
    },
  );

  test.each([
    ["retry", "{}", task("maxActive: 1, retries: 1")],
    ["max_active_tasks", "{ maxActiveTasks: 1 }", `${task("")} d.task("b", { queue: "none" }, () => {});`],
    [
      "group",
      "{}",
      `d.mapGroup("g", { over: [1, 2], concurrency: 1 }, (g) => g.task("a", { queue: "none" }, () => {}));`,
    ],
  ])("the run's own next body waits too, until the worker says that it has stopped: %s", async (id, options, body) => {
    const lost = await claimed(id, options, body);
    await lost.giveUp();
    await lost.onlyLostBody();
    await endLease(stack().engine, id);
    await expect.poll(() => bodiesOf(id)).toMatchObject([{ worker: null }]);
  });

  test("a body that was cancelled keeps its place when its worker is lost, and frees it with a late report", async () => {
    const { engine } = stack();
    const lost = await claimed("cancelled", "{ maxActiveRuns: 1 }", task(""));
    await stack().trigger("cancelled");
    await cancelRun(engine, await engine.prisma.dagRun.findUniqueOrThrow({ where: { key: lost.runKey } }), "test");
    await lost.onlyLostBody();
    await lost.giveUp();
    await lost.onlyLostBody();
    await new Claims(engine, "").report(lost, "cancelled", { outcome: { type: "success" } });
    await expect.poll(() => bodiesOf("cancelled")).toMatchObject([{ worker: null }]);
    expect((await stack().picture(lost.runKey)).tasks.a?.state).toBe("cancelled");
  });

  test("under a wider limit, a retry does not wait", async () => {
    const lost = await claimed("wider", "{}", task("maxActive: 2, retries: 1"));
    await lost.giveUp();
    await expect.poll(() => bodiesOf("wider")).toMatchObject([{ worker: null }]);
  });
}
