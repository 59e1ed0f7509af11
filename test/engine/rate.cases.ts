import { expect, test } from "vitest";
import { setPool } from "../../engine/src/pools/commands.ts";
import { cancelRun } from "../../engine/src/runs/cancel.ts";
import type { Stack } from "../support/stack.ts";

/** No sweep comes in these, so only a hint or a due time can move a run on. */
export function rateCases(stack: () => Stack): void {
  const note = (file: string, text = "Date.now()"): string =>
    `fs.appendFileSync(${JSON.stringify(`${stack().root}/${file}`)}, ${text} + "\\n")`;
  const executionsOf = (runKey: string) => stack().engine.prisma.execution.findMany({ where: { runKey } });

  test("no window holds more starts than the rate, though the first stood in a queue for longer", async () => {
    await setPool(stack().engine, { name: "crm", slots: 50, rate: "3/400ms" });
    await stack().define(
      "sync",
      `{ defaults: { pool: "crm", queue: "late" } }`,
      `for (let i = 0; i < 5; i++) d.task("t" + i, () => { ${note("starts")}; });
       d.task("flaky", { retries: 1, retryDelay: "0s" }, ({ attempt }) => { ${note("starts")}; if (attempt < 2) throw 1; });
       d.task("look", { pool: "crm" }, zonda.sensor({ every: "1ms" }, () => { ${note("starts")}; return true; }));
       d.task("pause", { queue: "default" }, zonda.waitUntil("1s"));`,
    );
    const key = await stack().trigger("sync");
    await stack().reaches(key, "pause", "success");
    await expect.poll(() => executionsOf(key)).toHaveLength(3);
    expect((await stack().why(key, "t4"))?.message).toBe(
      'The pool "crm" has reached its rate of 3/400ms. The calls that it has let through are yet to start.',
    );
    await stack().addWorker({ queues: ["late"] }, await stack().addEngine());
    expect((await stack().finished(key)).state).toBe("success");
    const starts = (await stack().lines("starts")).map(Number).sort((a, b) => a - b);
    expect(starts).toHaveLength(8);
    for (const [index, at] of starts.slice(3).entries()) expect(at - starts[index]!).toBeGreaterThanOrEqual(400);
    expect(await stack().engine.prisma.poolCall.count({ where: { poolName: "crm" } })).toBeLessThanOrEqual(3);
  });

  test("a call that goes on makes room all the same", async () => {
    await setPool(stack().engine, { name: "slow", slots: 5, rate: "1/100ms" });
    await stack().define("slow", "{}", `d.map("m", { over: [1, 2], pool: "slow" }, () => gate("slow"));`);
    const key = await stack().trigger("slow");
    await stack().until(key, ({ tasks }) => tasks["m[0]"]?.state === "running" && tasks["m[1]"]?.state === "running");
    await stack().open("slow");
    expect((await stack().finished(key)).state).toBe("success");
  });

  test("a lost call counts, the reason says when there is room, and only `none` removes a rate", async () => {
    await setPool(stack().engine, { name: "hourly", slots: 5, rate: "1/60m" });
    await stack().define(
      "hourly",
      "{}",
      `d.task("a", { pool: "hourly", queue: "nobody", retries: 1, retryDelay: "0s" }, () => {});`,
    );
    const key = await stack().trigger("hourly", { runId: "r" });
    await stack().reaches(key, "a", "queued");
    const executionId = (await executionsOf(key))[0]!.id;
    await stack().engine.runs.submit(key, { type: "claim", executionId, worker: "dead" });
    await stack().engine.runs.submit(key, { type: "lost", executionId });
    await expect
      .poll(async () => (await stack().why(key, "a"))?.message)
      .toMatch(/rate of 1\/1h\. It next has room at \d{4}-/);
    expect(await setPool(stack().engine, { name: "hourly", slots: 6 })).toMatchObject({ rate: "1/1h" });
    await expect(setPool(stack().engine, { name: "hourly", slots: 6, rate: "100" })).rejects.toThrow("is not a rate");
    await expect(setPool(stack().engine, { name: "hourly", slots: 6, rate: "0/1s" })).rejects.toThrow("1 to 100000");
    expect((await stack().picture(key)).tasks.a?.state).toBe("scheduled");
    expect(await setPool(stack().engine, { name: "hourly", slots: 6, rate: "none" })).toMatchObject({ rate: null });
    await stack().reaches(key, "a", "queued");
    await cancelRun(stack().engine, { dagId: "hourly", runId: "r" }, "test");
  });

  test("the sensors of all runs take turns in a pool, and hold no slot between checks", async () => {
    await setPool(stack().engine, { name: "turns", slots: 1 });
    await stack().define(
      "turns",
      "{}",
      `d.task("look", { pool: "turns" }, zonda.sensor({ every: "1ms" }, ({ runId }) => {
         if (runId === "last") ${note("last")};
         return fs.existsSync(${JSON.stringify(`${stack().root}/last`)});
       }));`,
    );
    const keys = [];
    for (const runId of ["a", "b", "c", "last"]) keys.push(await stack().trigger("turns", { runId }));
    for (const key of keys) expect((await stack().finished(key)).state).toBe("success");
  });

  test("a check that was lost is admitted anew, and a wait that is held back still times out", async () => {
    await setPool(stack().engine, { name: "shut", slots: 1 });
    await stack().define(
      "shut",
      "{}",
      `d.task("look", { pool: "shut", queue: "nobody" }, zonda.sensor({ timeout: "1h" }, () => true));`,
    );
    const key = await stack().trigger("shut");
    await expect.poll(() => executionsOf(key)).toMatchObject([{ call: "check", pool: "shut", slots: 1 }]);
    await setPool(stack().engine, { name: "shut", slots: 0 });
    const executionId = (await executionsOf(key))[0]!.id;
    await stack().engine.runs.submit(key, { type: "claim", executionId, worker: "dead" });
    await stack().engine.runs.submit(key, { type: "lost", executionId });
    expect(await executionsOf(key)).toEqual([]);
    expect(await stack().why(key, "look")).toMatchObject({
      kind: "pool",
      message: expect.stringMatching(/^Its check is due\. The pool "shut" is closed.*It gives up at/),
    });
    stack().skipAhead(3_600_000);
    expect((await stack().finished(key)).tasks.look).toMatchObject({ error: expect.stringContaining("deadline") });
  });

  test("retryAt is due at the time that it names, and says so", async () => {
    const at = new Date(stack().engine.now().getTime() + 7_200_000);
    await stack().define(
      "later",
      "{}",
      `d.task("a", ({ attempt, retryAt }) => attempt > 1 || retryAt(new Date(${at.getTime()}), "The shop is shut."));`,
    );
    const key = await stack().trigger("later");
    expect((await stack().reaches(key, "a", "up_for_retry")).tasks.a?.error).toBe("The shop is shut.");
    expect(await stack().engine.prisma.taskInstance.findFirst({ where: { runKey: key } })).toMatchObject({ dueAt: at });
    expect((await stack().why(key, "a"))?.message).toMatch(/^It asked to be tried again\. That is due at \d{4}-/);
    stack().skipAhead(7_200_000);
    expect((await stack().finished(key)).tasks.a).toMatchObject({ state: "success", attempts: 2 });
  });
}
