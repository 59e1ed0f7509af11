import { SourceCopy } from "@zonda/engine/deploys";
import { Claims } from "@zonda/engine/executions";
import { AttemptWriter } from "@zonda/engine/logs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { markTask } from "../../engine/src/repair/mark.ts";
import { readSnapshot } from "../../engine/src/runs/writer/read-changes.ts";
import { Served } from "../api/served.ts";
import { timedManifest } from "../engine/timed-dag.ts";
import { startRedis } from "../support/servers.ts";
import { dumped, replicated } from "./databases.ts";

/** Just after a failover, a statement may meet a connection that is gone. */
const soon = <T>(action: () => Promise<T>): Promise<T> => vi.waitFor(action, { timeout: 30_000, interval: 100 });

const redis = await startRedis();
afterAll(() => redis.stop());

describe.each([
  ["pg_restore", dumped, undefined],
  ["the promotion of a standby that lags", replicated, redis.url],
])("after %s", (_, start, redisUrl) => {
  let api, database;
  beforeAll(async () => {
    database = await start();
    api = await Served.start({ databaseUrl: database.url, redisUrl, worker: false, timing: { sweepMs: 500 } });
  });
  afterAll(async () => {
    await api[Symbol.asyncDispose]();
    await database[Symbol.asyncDispose]();
  });

  test("nothing is planned, counted or sent from the history that was lost", async () => {
    const { stack, client } = api;
    const [{ engine }, other] = [stack, await stack.addEngine()];
    await stack.define(
      "gated",
      `{ defaults: { queue: "nobody" } }`,
      `d.task("pay", { after: [d.task("ask", () => 1)] }, () => 1);
      d.task("x", () => 1); d.task("y", () => 1); d.task("z", () => 1);`,
    );
    const [equal, later] = [
      await stack.trigger("gated", { runId: "equal" }),
      await stack.trigger("gated", { runId: "later" }),
    ];
    const mark = (by: typeof engine, runId: string, taskId: string, state: "success" | "failed") =>
      markTask(by, { dagId: "gated", runId, taskId, mapIndex: -1 }, state, "ada");
    const log = { runKey: equal, taskId: "", mapIndex: -1, attempt: 0 };
    const __args = { dagId: "gated", runId: "equal" };
    const first = async (field: string, args: object, selection: object) => {
      for await (const update of client.subscribe({ [field]: { __args: args, ...selection } })) return update[field];
    };
    const readAll = (after: Record<string, { cursor: string }> = {}) =>
      soon(async () => ({
        run: await first(
          "runUpdates",
          { ...__args, after: after.run?.cursor },
          { snapshot: true, run: { revision: true }, taskInstances: { taskId: true, state: true } },
        ),
        grid: await first(
          "gridUpdates",
          { dagId: "gated", latest: 5, after: after.grid?.cursor },
          { runs: { runId: true, taskStates: true } },
        ),
        list: await first(
          "runListUpdates",
          { filter: { dagId: "gated" }, after: after.list?.cursor },
          { snapshot: true, runs: { runId: true } },
        ),
        log: await first("logUpdates", { ...__args, after: after.log?.cursor }, { snapshot: true, text: true }),
        changes: await first("changes", { subjects: [], runs: {}, after: after.changes?.cursor }, {}),
      }));
    const restore = await database.backUp();

    for (const runId of ["equal", "later"]) await mark(engine, runId, "ask", "success");
    await new AttemptWriter(engine).append(log, "lost", "It was approved.");
    await stack.trigger("gated", { runId: "lost" });
    const pay = await engine.prisma.execution.findFirstOrThrow({ where: { runKey: equal, taskId: "pay" } });
    const before = await readAll();
    await restore();

    for (const runId of ["equal", "later"]) await soon(() => mark(other, runId, "ask", "failed"));
    await mark(other, "later", "x", "success");
    await new AttemptWriter(other).append(log, "kept", "It was rejected, after all.");

    expect(await soon(() => new Claims(engine, "").claim({ runKey: equal, executionId: pay.id }, "w"))).toBeUndefined();
    for (const key of [equal, later]) {
      const planned = await engine.runs.submit(key, { type: "due" });
      const stored = await readSnapshot(other.versions, other.prisma, key);
      expect(new Set(planned.executions.keys())).toEqual(new Set(stored.executions.keys()));
      expect(planned.instance({ taskId: "pay", mapIndex: -1 }).state).toBe("upstream_failed");
    }

    const after = await readAll(before);
    expect(after.run).toMatchObject({ snapshot: true, run: before.run.run });
    expect(after.run.taskInstances).toHaveLength(5);
    expect(after.run.taskInstances).toContainEqual({ taskId: "pay", state: "upstream_failed" });
    const letters = after.grid.runs.find(({ runId }) => runId === "equal").taskStates;
    expect(letters).not.toBe(before.grid.runs.find(({ runId }) => runId === "equal").taskStates);
    expect(after.list).toMatchObject({ snapshot: true, runs: [{ runId: "later" }, { runId: "equal" }] });
    expect(after.log).toMatchObject({ snapshot: true, text: "It was rejected, after all." });
    expect(after.changes.cursor).not.toBe(before.changes.cursor);
  });

  test("a worker keeps the attempts that the database still has, and no other counts", async () => {
    const { stack, client } = api;
    const note = (word: string) => `fs.appendFileSync(${JSON.stringify(stack.root + "/notes")}, ${word} + "\\n")`;
    await stack.define("long", "{}", `d.task("a", async () => { await gate("long"); return "kept"; });`);
    await stack.define(
      "twice",
      `{ defaults: { queue: "late" } }`,
      `d.task("a", async ({ signal, setVariable }) => {
        if (fs.existsSync(${JSON.stringify(stack.root + "/notes")})) return (console.log("second"), "second");
        ${note('"began"')};
        await gate("never", signal);
        console.log("first");
        ${note('await setVariable("ghost", "1").then(() => "set", () => "refused")')};
        return "first";
      });`,
    );
    const worker = await stack.addWorker();
    const [long, twice] = [await stack.trigger("long", { runId: "long" }), await stack.trigger("twice")];
    await stack.reaches(long, "a", "running");
    const waited = client.run("long", "long").wait();
    const restore = await database.backUp();

    await worker.serve(["late"]);
    await soon(() => stack.lines("notes"));
    const made = await client.trigger("long");
    const lost = made.wait().catch((error) => error);
    await stack.reaches(
      (await stack.engine.prisma.dagRun.findFirstOrThrow({ where: { runId: made.runId } })).key,
      "a",
      "running",
    );
    await restore();

    expect((await soon(() => stack.finished(twice))).tasks.a).toMatchObject({ attempts: 1, output: "second" });
    expect(await stack.lines("notes")).toEqual(["began", "refused"]);
    expect(await stack.log(twice, "a")).toContain("second");
    expect(await lost).toMatchObject({ code: "NOT_FOUND" });
    await stack.open("long");
    expect(await waited).toMatchObject({ state: "success", tasks: [{ attempts: 1, output: "kept" }] });
    await worker.stop();
  });

  test("a server deploys its folder again", async () => {
    const { engine } = api.stack;
    const filesOf = (dagId: string) => [
      {
        path: "a.ts",
        bundle: { hash: dagId, code: "", sourceMap: "", sources: {} },
        manifests: [timedManifest(dagId, {})],
      },
    ];
    const copy = new SourceCopy(engine, "watched");
    await copy.offer(filesOf("older"));
    const restore = await database.backUp();
    const files = filesOf("newer");
    await copy.offer(files);
    expect(await copy.offer(files)).toBe("deployed");
    await restore();

    expect(await soon(() => copy.offer(files))).toMatchObject({ changed: ["newer"], removed: ["older"] });
    expect(await copy.offer(files)).toBe("deployed");
  });
});
