import { runLoop } from "@zonda/engine/loops";
import { expect, test } from "vitest";
import { previewBackfill, startBackfill } from "../../engine/src/backfills/commands.ts";
import { backfillProgress } from "../../engine/src/backfills/progress.ts";
import { clear } from "../../engine/src/repair/clear.ts";
import { markRun } from "../../engine/src/repair/mark.ts";
import { clean, type Cleaned, cleanInBatches } from "../../engine/src/retention/clean.ts";
import { retention } from "../../engine/src/retention/retention.ts";
import { setPaused } from "../../engine/src/schedules/pause.ts";
import { TimedDag } from "../engine/timed-dag.ts";
import type { Stack } from "../support/stack.ts";

const DAY_MS = 86_400_000;
const NOTHING = { backfills: 0, runs: 0, versions: 0, bundles: 0, assetUpdates: 0 };

export function cleanCases(stack: () => Stack): void {
  const scopeOf = (dagId: string) => ({ dagId, before: new Date(stack().engine.now().getTime() + 1) });
  const runIds = async (dagId: string) =>
    (await stack().engine.prisma.dagRun.findMany({ where: { dagId }, orderBy: { key: "asc" } })).map(
      ({ runId }) => runId,
    );
  const on = (day: number) => ({ runId: `d${day}`, logicalDate: `2026-01-0${day}` });

  /** Every case also holds the dry run to what the real one does. */
  async function cleanUp(dagId: string): Promise<Cleaned> {
    const scope = scopeOf(dagId);
    const foreseen = await clean(stack().engine, { ...scope, dryRun: true });
    expect(await clean(stack().engine, scope)).toEqual(foreseen);
    return foreseen;
  }

  test("old runs go with all that hangs on them, then their versions and bundles", async () => {
    const { engine } = stack();
    const keys = [];
    for (const day of [1, 2, 3]) {
      await stack().define("plain", "{}", `d.task("a", () => { console.log("hello"); return ${day}; });`);
      keys.push(await stack().trigger("plain", on(day)));
      await stack().finished(keys.at(-1) ?? "");
    }
    await stack().define("other", "{}", `d.task("a", () => 1);`);
    for (const day of [1, 2]) await stack().run("other", on(day));

    expect(await clean(engine, { before: new Date(Date.now() - DAY_MS) })).toEqual(NOTHING);
    expect(await cleanUp("plain")).toEqual({ ...NOTHING, runs: 2, versions: 2, bundles: 2 });
    expect([await runIds("plain"), await runIds("other")]).toEqual([["d3"], ["d1", "d2"]]);
    const where = { runKey: { in: keys } };
    const { logChunk, value, attempt } = engine.prisma;
    expect([await logChunk.count({ where }), await value.count({ where }), await attempt.count({ where })]).toEqual([
      1, 1, 1,
    ]);
    await expect(stack().trigger("plain", on(1))).rejects.toThrow('already had a run "d1"');
    await expect(cleanUp("plan")).rejects.toThrow('Did you mean "plain"?');
  });

  test("previousSuccess is still that of a run that has gone", async () => {
    await stack().define(
      "since",
      "{}",
      `d.task("a", ({ ds, previousSuccess }) => { if (ds === "2026-01-02") throw new Error("No."); return previousSuccess; });`,
    );
    for (const day of [1, 2]) await stack().run("since", on(day));
    expect(await cleanUp("since")).toMatchObject({ runs: 1 });
    expect((await stack().run("since", on(3))).tasks.a?.output).toEqual(new Date("2026-01-01"));
  });

  test("dependsOnPast judges the run that has gone, and not the one before it", async () => {
    await stack().define(
      "past",
      "{}",
      `d.task("a", { dependsOnPast: true }, ({ ds }) => { if (ds === "2026-01-03") throw new Error("No."); });`,
    );
    for (const day of [9, 3, 1]) await stack().run("past", on(day));
    expect(await cleanUp("past")).toMatchObject({ runs: 2 });
    expect(await stack().run("past", on(2))).toMatchObject({ state: "success" });
    const blocked = await stack().trigger("past", on(4));
    await expect
      .poll(async () => (await stack().why(blocked, "a"))?.message)
      .toContain('failed in the run "d3" of "past" (cleaned away)');
  });

  test("dependsOnPast judges a mapped group's task in a run that has gone", async () => {
    await stack().define(
      "past_group",
      "{}",
      `const list = d.task("list", ({ ds, fail }) => (ds === "2026-01-05" ? fail("No.") : [1]));
       d.mapGroup("g", { over: list.output }, (g) => {
         g.task("other", ({ ds, fail }) => ds !== "2026-01-01" || fail("No."));
         return g.task("a", { dependsOnPast: true }, () => {});
       });`,
    );
    for (const day of [9, 5, 1]) await stack().run("past_group", on(day));
    expect(await cleanUp("past_group")).toMatchObject({ runs: 2 });
    expect(await stack().run("past_group", on(2))).toMatchObject({ state: "success" });
    const where = { runKey: await stack().trigger("past_group", on(6)), taskId: "g.a" };
    await expect
      .poll(async () => (await stack().engine.prisma.taskInstance.findFirst({ where }))?.note)
      .toContain('upstream_failed in the run "d5"');
  });

  test("a run that is waited on stays to be repaired, and one that has gone still ends a later wait", async () => {
    await stack().define(
      "source",
      "{}",
      `d.task("a", ({ ds }) => { if (ds === "2026-01-02") throw new Error("No."); });`,
    );
    await stack().define("follower", "{}", `d.task("wait", zonda.waitForTask({ dag: "source", task: "a" }));`);
    for (const day of [1, 2, 3]) await stack().run("source", on(day));
    const waiting = await stack().trigger("follower", on(2));
    await stack().reaches(waiting, "wait", "waiting");
    await cleanUp("source");
    expect(await runIds("source")).toEqual(["d2", "d3"]);
    await markRun(stack().engine, { dagId: "source", runId: "d2" }, "success", "ada");
    expect(await stack().finished(waiting)).toMatchObject({ state: "success" });
    expect(await stack().run("follower", on(1))).toMatchObject({ state: "success" });
  });

  test("a DAG that is written after the cleaning can wait for a task of a run that has gone", async () => {
    await stack().define("early", "{}", `d.task("a", () => {});`);
    for (const day of [1, 2]) await stack().run("early", on(day));
    expect(await cleanUp("early")).toMatchObject({ runs: 1 });
    await stack().define("latecomer", "{}", `d.task("wait", zonda.waitForTask({ dag: "early", task: "a" }));`);
    expect(await stack().run("latecomer", on(1))).toMatchObject({ state: "success" });
  });

  test("an asset update stays until it is consumed, and is never consumed again", async () => {
    const { engine } = stack();
    const table = `zonda.asset("s3://table")`;
    await stack().define("maker", "{}", `d.task("a", { outlets: [${table}] }, () => 1);`);
    await stack().define(
      "user",
      `{ schedule: { assets: [${table}] }, paused: true }`,
      `d.task("a", ({ assets }) => assets.length);`,
    );
    for (const day of [1, 2]) await stack().run("maker", on(day));
    expect(await cleanUp("maker")).toEqual({ ...NOTHING, runs: 1 });

    const consumed = async (count: number) => {
      await expect.poll(() => runIds("user")).toHaveLength(count);
      const { key } = await engine.prisma.dagRun.findFirstOrThrow({
        where: { dagId: "user" },
        orderBy: { key: "desc" },
      });
      return (await stack().finished(key)).tasks.a?.output;
    };
    await setPaused(engine, "user", false);
    expect(await consumed(1)).toBe(2);
    await stack().run("maker", on(3));
    expect(await consumed(2)).toBe(1);
    await cleanUp("user");
    expect(await cleanUp("maker")).toMatchObject({ assetUpdates: 2 });
    expect(await engine.prisma.assetDelivery.count({ where: { runKey: null } })).toBe(0);
  });

  test("a run that is cleared after it was picked stays, and runs", async () => {
    const { engine } = stack();
    await stack().define("raced", "{}", `d.task("a", ({ attempt }) => attempt > 1 && gate("raced"));`);
    const key = await stack().trigger("raced", on(1));
    await stack().finished(key);
    await stack().run("raced", on(2));
    const scope = scopeOf("raced");
    // Between the query that picks a batch and the transaction that deletes it.
    const prisma = new Proxy(engine.prisma, {
      get: (client, name) =>
        name === "$transaction"
          ? (work: never) => clear(engine, { dagId: "raced", runId: "d1" }).then(() => client.$transaction(work))
          : Reflect.get(client, name),
    });
    expect(await clean({ prisma, versions: engine.versions }, scope)).toEqual(NOTHING);
    await stack().open("raced");
    expect(await stack().finished(key)).toMatchObject({ state: "success", tasks: { a: { attempts: 2 } } });
  });

  test("catching up later makes only the dates that never ran", async () => {
    const options = { schedule: "@daily", start: "2026-03-01" };
    const dag = await TimedDag.deploy(stack(), "caught", "2026-03-04T01:00", options);
    await dag.settled();
    dag.setClock("2026-03-05T01:00");
    expect(await dag.dates()).toEqual(["2026-03-03T00:00", "2026-03-04T00:00"]);
    expect(await cleanUp("caught")).toMatchObject({ runs: 1 });
    await dag.redeploy({ ...options, catchup: true });
    expect(await dag.dates()).toEqual(["2026-03-01T00:00", "2026-03-02T00:00", "2026-03-04T00:00"]);
  });

  test("a backfill keeps its runs while it is open, and its dates are not run again once they have gone", async () => {
    const { engine } = stack();
    const options = { schedule: "@daily", start: "2026-03-01", catchup: true, paused: true, held: true };
    const dag = await TimedDag.deploy(stack(), "filled", "2026-03-05T01:00", options);
    const request = { dagId: "filled", start: "2026-03-01", end: "2026-03-03" };
    const id = await startBackfill(engine, request, "ada");
    const runs = await dag.until(({ length }) => length === 3);
    await dag.end(runs[0]);
    await dag.end(runs[1], "failed");
    expect(await cleanUp("filled")).toEqual(NOTHING);

    await dag.end(runs[2]);
    await expect.poll(async () => (await backfillProgress(engine.prisma, [id])).get(id)?.state).toBe("failed");
    expect(await cleanUp("filled")).toEqual({ ...NOTHING, backfills: 1, runs: 2 });
    expect((await previewBackfill(engine, request)).map(({ action }) => action)).toEqual(["skip", "run", "skip"]);
    await setPaused(engine, "filled", false);
    expect(await dag.dates()).toEqual(["2026-03-03T00:00", "2026-03-04T00:00"]);
  });

  test("many runs go in several transactions, and retention finishes what was begun", async () => {
    const { engine } = stack();
    await TimedDag.deploy(stack(), "many", "2027-01-01T00:00", { schedule: "@daily", paused: true });
    const id = await startBackfill(
      engine,
      { dagId: "many", start: "2026-01-01", end: "2026-08-01", markSuccess: true },
      "ada",
    );
    await expect.poll(async () => (await backfillProgress(engine.prisma, [id])).get(id)?.state).toBe("success");
    const batches = cleanInBatches(engine, scopeOf("many"));
    await batches.next();
    await batches.next();
    expect(await runIds("many")).toHaveLength(113);

    stack().skipAhead(2 * DAY_MS);
    const stopping = new AbortController();
    const loop = runLoop(engine, retention(engine, DAY_MS), stopping.signal);
    await expect.poll(() => runIds("many")).toHaveLength(1);
    stopping.abort();
    await loop;
  });
}
