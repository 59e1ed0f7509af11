import { topics } from "@zonda/engine/bus";
import type { DagRun } from "@zonda/prisma/database";
import { expect, test } from "vitest";
import { nextRuns } from "../../engine/src/schedules/next-runs.ts";
import { setPaused } from "../../engine/src/schedules/pause.ts";
import { scheduler } from "../../engine/src/schedules/scheduler.ts";
import type { Stack } from "../support/stack.ts";
import { deployOnly, minuteOf, TimedDag, type TimedOptions, timedManifest } from "./timed-dag.ts";

const days = (...numbers: number[]): string[] => numbers.map((day) => `2026-03-${String(day).padStart(2, "0")}T00:00`);
const covers = (run: DagRun | undefined): string | undefined =>
  run && `${minuteOf(run.intervalStart)} ${minuteOf(run.intervalEnd)}`;
const states = (runs: DagRun[]): string => runs.map(({ state }) => state).join(" ");

/** For a stack that never sweeps, so that only due times and hints wake its loops. */
export function scheduleCases(stack: () => Stack): void {
  const timed = (id: string, at: string, options: TimedOptions): Promise<TimedDag> =>
    TimedDag.deploy(stack(), id, at, options);
  const pause = (dag: TimedDag, paused: boolean): Promise<void> => setPaused(stack().engine, dag.id, paused);
  const stored = (dag: TimedDag): Promise<{ paused: boolean; nextDueAt: Date | null }> =>
    stack().engine.prisma.dag.findUniqueOrThrow({ where: { id: dag.id }, select: { paused: true, nextDueAt: true } });

  test("wakes when a run is due, and names it for its logical date", async () => {
    const dag = await timed("punctual", "2026-03-04T12:00", { schedule: "@daily", start: "2026-03-04" });
    expect(await dag.dates()).toEqual([]);
    expect(minuteOf((await stored(dag)).nextDueAt)).toBe("2026-03-05T00:00");
    dag.setClock("2026-03-04T23:59:59.700");
    const [run] = await dag.until((runs) => states(runs) === "success");
    expect(run).toMatchObject({ runId: "scheduled__2026-03-04T00:00:00.000Z", type: "scheduled" });
    expect([covers(run), minuteOf(run?.dueAt ?? null)]).toEqual([days(4, 5).join(" "), "2026-03-05T00:00"]);
    expect(Number(run?.startedAt)).toBeGreaterThanOrEqual(Number(run?.dueAt));
    expect(minuteOf((await stored(dag)).nextDueAt)).toBe("2026-03-06T00:00");
  });

  test("makes one run for each tick of many DAGs, with several servers at work", async () => {
    const dag = await timed("many_0", "2026-03-04T12:00", {});
    const ids = Array.from({ length: 120 }, (_, index) => `many_${index}`);
    const manifests = ids.map((id) => timedManifest(id, { schedule: { at: "@daily" } }));
    await deployOnly(stack(), manifests);
    const servers = [await stack().addEngine(), await stack().addEngine()];
    dag.setClock("2026-03-05T00:00");
    await Promise.all(servers.map((server) => scheduler(server).pass()));
    const runs = await stack().engine.prisma.dagRun.findMany({ where: { dagId: { in: ids } } });
    expect(runs.map(({ dagId }) => dagId).sort()).toEqual(ids.sort());
  });

  test("runs only the latest interval after a pause or an outage", async () => {
    const dag = await timed("minutely", "2026-03-04T11:31", { schedule: "* * * * *" });
    await dag.settled();
    await pause(dag, true);
    dag.setClock("2026-03-04T11:35");
    expect(await dag.dates()).toEqual(["2026-03-04T11:30"]);
    expect(await stored(dag)).toEqual({ paused: true, nextDueAt: null });
    const next = await nextRuns(stack().engine, dag.id, 2);
    expect(next.map(({ logicalDate }) => minuteOf(logicalDate))).toEqual(["2026-03-04T11:34", "2026-03-04T11:35"]);

    await pause(dag, false);
    await dag.until((runs) => runs.length === 2);
    dag.setClock("2026-03-04T15:00");
    expect(await dag.dates()).toEqual(["2026-03-04T11:30", "2026-03-04T11:34", "2026-03-04T14:59"]);
  });

  test("does not send this morning's mail when unpaused, but does after an outage", async () => {
    const dag = await timed("mail", "2026-03-01T12:00", { schedule: { at: "@daily" }, paused: true });
    dag.setClock("2026-03-04T12:00");
    await pause(dag, false);
    expect(await dag.dates()).toEqual([]);
    dag.setClock("2026-03-06T12:00");
    await pause(dag, false);
    expect(await dag.dates()).toEqual(days(6));
  });

  test("catches up on ten years a few runs at a time, in order", async () => {
    const options = { schedule: "@daily", start: "2016-03-01", catchup: true, maxActiveRuns: 2, held: true };
    const dag = await timed("decade", "2026-03-04T12:00", options);
    const runs = await dag.settled();
    expect(states(runs)).toBe("running running queued queued queued");
    await dag.end(runs[1]);
    const later = await dag.until((runs) => states(runs) === "running success running queued queued queued");
    expect(minuteOf(later[5]?.logicalDate ?? null)).toBe("2016-03-06T00:00");
  });

  test("catches up to its end, and then stops", async () => {
    const options = { schedule: "@daily", start: "2026-01-01", end: "2026-02-28", catchup: true, maxActiveRuns: 3 };
    const dag = await timed("bounded", "2026-03-04T12:00", options);
    await dag.until((runs) => runs.filter(({ state }) => state === "success").length === 59);
    expect(await dag.settled()).toHaveLength(59);
    expect([(await stored(dag)).nextDueAt, await nextRuns(stack().engine, dag.id, 5)]).toEqual([null, []]);
  });

  test("queues a run that has no room, so that its SLA fires", async () => {
    const options = { schedule: "@daily", maxActiveRuns: 1, slaMs: 3_600_000, held: true };
    const dag = await timed("stuck", "2026-03-04T00:00", options);
    await dag.settled();
    dag.setClock("2026-03-05T00:30");
    expect((await dag.until((runs) => runs.length === 2))[1]).toMatchObject({ state: "queued", slaMissed: false });
    dag.setClock("2026-03-05T01:01");
    expect((await dag.until((runs) => runs[1]?.slaMissed === true))[1]?.state).toBe("queued");
  });

  test("takes the paused option with a DAG's first schedule, and leaves the switch alone after that", async () => {
    const dag = await timed("gained", "2026-03-04T12:00", {});
    await dag.redeploy({ schedule: "@daily", paused: true });
    await dag.redeploy({ schedule: "@daily", paused: false, maxActiveRuns: 2 });
    expect([(await stored(dag)).paused, await dag.dates()]).toEqual([true, []]);
    expect((await stack().run(dag.id)).state).toBe("success");
    await pause(dag, false);
    await dag.redeploy({ schedule: "@daily", paused: true });
    expect((await stored(dag)).paused).toBe(false);
    await expect(setPaused(stack().engine, "nobody", true)).rejects.toThrow('There is no DAG "nobody"');
  });

  test("does not schedule a DAG that was removed or lost its schedule, and goes on when it is back", async () => {
    const options = { schedule: "@daily", start: "2026-03-02", catchup: true };
    const dag = await timed("gone", "2026-03-04T12:00", options);
    await dag.settled();
    await deployOnly(stack(), []);
    dag.setClock("2026-03-06T12:00");
    await pause(dag, true);
    await pause(dag, false);
    expect(await dag.dates()).toEqual(days(2, 3));
    await dag.redeploy({});
    expect([await dag.dates(), await nextRuns(stack().engine, dag.id, 1)]).toEqual([days(2, 3), []]);
    await dag.redeploy(options);
    expect(await dag.dates()).toEqual(days(2, 3, 4, 5));
  });

  test("goes on from the last interval when the schedule and its zone change", async () => {
    const dag = await timed("moved", "2026-03-04T12:00", { schedule: "@daily" });
    await dag.settled();
    await dag.redeploy({ schedule: "0 2 * * *", timezone: "Europe/Zurich" });
    expect(await dag.dates()).toEqual(days(3));
    dag.setClock("2026-03-05T01:00");
    const [, run] = await dag.settled();
    expect([run?.runId, covers(run)]).toEqual([
      "scheduled__2026-03-04T01:00:00.000Z",
      "2026-03-04T00:00 2026-03-05T01:00",
    ]);
  });

  test("fills in what was missed when catch-up is turned on, or its start moves back", async () => {
    const dag = await timed("regret", "2026-03-06T12:00", { schedule: "@daily", start: "2026-03-04" });
    await dag.settled();
    dag.setClock("2026-03-08T12:00");
    expect(await dag.dates()).toEqual(days(5, 7));
    await dag.redeploy({ schedule: "@daily", start: "2026-03-04", catchup: true });
    expect(await dag.dates()).toEqual(days(4, 5, 6, 7));
    await dag.redeploy({ schedule: "@daily", start: "2026-03-02", catchup: true });
    expect(await dag.dates()).toEqual(days(2, 3, 4, 5, 6, 7));
    // Its runs are now at 01:00, but the days that ran at midnight are done.
    await dag.redeploy({ schedule: "0 1 * * *", start: "2026-03-02" });
    await dag.redeploy({ schedule: "0 1 * * *", start: "2026-03-02", catchup: true });
    expect(await dag.dates()).toEqual(days(2, 3, 4, 5, 6, 7));
  });

  test("runs @once once", async () => {
    const dag = await timed("once", "2026-03-04T12:00", { schedule: "@once" });
    await dag.settled();
    dag.setClock("2026-03-05T12:00");
    await pause(dag, true);
    await dag.redeploy({ schedule: "@once", timezone: "Asia/Tokyo" });
    await pause(dag, false);
    expect(await dag.dates()).toEqual(["2026-03-04T12:00"]);
  });

  test("gives a manual run the interval of its date, and with none the latest that is complete", async () => {
    const dag = await timed("by_hand", "2026-03-04T13:00", { schedule: "20 */3 * * *", paused: true });
    await stack().trigger(dag.id, { logicalDate: "2026-03-04 06:20" });
    await stack().trigger(dag.id);
    expect((await dag.runs()).map(covers)).toEqual([
      "2026-03-04T06:20 2026-03-04T09:20",
      "2026-03-04T09:20 2026-03-04T12:20",
    ]);
  });

  test("starts queued runs by logical date, and fixes previousSuccess as each starts", async () => {
    const options = { schedule: "@daily", paused: true, maxActiveRuns: 1, held: true };
    const dag = await timed("in_order", "2026-03-09T12:00", options);
    for (const day of [5, 4, 3, 1, 2]) await stack().trigger(dag.id, { logicalDate: `2026-03-0${day}` });
    for (const [index, state] of [
      [4, "success"],
      [0, "success"],
      [1, "success"],
      [2, "failed"],
      [3, "success"],
    ] as const) {
      await dag.end((await dag.until((runs) => runs[index]?.state === "running"))[index], state);
    }
    const previous = (await dag.runs()).map(({ previousSuccess }) => minuteOf(previousSuccess));
    expect(previous).toEqual([undefined, ...days(2, 3, 3), undefined]);
  });

  test("tells a scheduled task its day, its interval and the success before", async () => {
    await timed("cleared", "2026-03-30T12:00", {});
    const options = `{ schedule: "@daily", timezone: "Europe/Zurich", start: "2026-03-28", catchup: true, paused: false, maxActiveRuns: 1 }`;
    await stack().define("real", options, `d.task("a", (c) => [c.type, c.ds, c.interval, c.previousSuccess]);`);
    const { bus, prisma } = stack().engine;
    const where = { dagId: "real", runId: "scheduled__2026-03-28T23:00:00.000Z" };
    for await (const _ of bus.wakeUps([topics.runs], AbortSignal.timeout(90_000))) {
      if ((await prisma.dagRun.count({ where })) > 0) break;
    }
    const { key } = await prisma.dagRun.findFirstOrThrow({ where });
    const [start, end] = [new Date("2026-03-28T23:00Z"), new Date("2026-03-29T22:00Z")];
    expect((await stack().finished(key)).tasks.a?.output).toEqual(["scheduled", "2026-03-29", { start, end }, start]);
  });
}
