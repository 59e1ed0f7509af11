import { isFinished } from "@zonda/core/runs";
import { afterAll, expect, test } from "vitest";
import { triggerRun } from "../../engine/src/runs/trigger.ts";
import { startPostgres } from "../support/servers.ts";
import { all, Served } from "./served.ts";

// What the embedded database can't show: transactions that overlap, and changes made by another process.
const postgres = await startPostgres();
const api = await Served.start({ databaseUrl: await postgres.createDatabase(), worker: false });
const other = await api.stack.addEngine();
await api.stack.addWorker({}, other);
afterAll(async () => {
  await api[Symbol.asyncDispose]();
  await postgres.stop();
});

test("the list of runs misses no commit that comes out of order, and repeats none", async () => {
  await api.stack.define("quick", "{}", `d.task("a");`);
  const next = async (after) => {
    const runListUpdates = { __args: { filter: { dagId: "quick" }, after }, runs: { runId: true, state: true } };
    for await (const update of api.client.subscribe({ runListUpdates })) return update.runListUpdates;
  };
  const slow = await triggerRun(other, { dagId: "quick", runId: "slow" });
  const start = await next();

  const meanwhile = await other.runs.transact(async (runs) => {
    await runs.advance(new Map([[slow, [{ type: "end", state: "failed", by: "a test" }]]]));
    await api.client.trigger("quick", { runId: "fast" });
    return next(start.cursor);
  });
  expect(meanwhile.runs).toEqual([{ runId: "fast", state: "success" }]);
  expect((await next(meanwhile.cursor)).runs).toEqual([{ runId: "slow", state: "failed" }]);
});

test("every update of a busy run is a picture of one moment", async () => {
  await api.stack.define(
    "busy",
    "{}",
    `d.chain(d.task("first", () => console.log("go")), Array.from({ length: 600 }, (_, n) => d.task("t" + n, () => n)), d.task("last"));`,
  );
  const run = await api.client.trigger("busy");
  const runUpdates = {
    __args: { dagId: "busy", runId: run.runId },
    run: { state: true, revision: true },
    taskInstances: { taskId: true, state: true, revision: true },
  };
  const tasks = new Map();
  for await (const { runUpdates: update } of api.client.subscribe({ runUpdates })) {
    for (const task of update.taskInstances) {
      expect(task.revision).toBeGreaterThan(tasks.get(task.taskId)?.revision ?? 0);
      tasks.set(task.taskId, task);
    }
    if (!update.run) continue;
    const seen = [...tasks.values()];
    expect(seen).toHaveLength(602);
    expect(seen.filter(({ revision }) => revision > update.run.revision)).toEqual([]);
    expect(seen.every(({ state }) => isFinished(state))).toBe(isFinished(update.run.state));
  }
  expect(tasks.get("last").state).toBe("success");
  expect((await run.result()).tasks.slice(1, -1).map(({ output }) => output)).toEqual([...Array(600).keys()]);
  expect(await all(run.logs({ taskId: "first", follow: true }))).toEqual(["go\n"]);
});
