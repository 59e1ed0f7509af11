import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { refusal } from "./refusal.ts";
import { all, Served, upTo } from "./served.ts";

let api: Served;
beforeAll(async () => {
  // No sweep comes in time, so what is live here is live through its hints.
  api = await Served.start({ timing: { sweepMs: 600_000 } });
});
afterAll(() => api[Symbol.asyncDispose]());

describe("time", () => {
  const dag = async (fields) => (await api.client.query({ dag: { __args: { id: "daily" }, ...fields } })).dag;
  const march = { start: "1 March 2020", end: "2020-03-04" };
  beforeAll(() =>
    api.stack.define(
      "daily",
      `{ schedule: "0 2 * * *", timezone: "Europe/Zurich", start: "2099-01-01", params: z.object({ hold: z.boolean().optional() }) }`,
      `d.task("a", async ({ ds, attempt, fail, params, signal }) => params.hold ? gate("never", signal) : ds !== "2020-03-02" || attempt > 1 || fail("no"));`,
    ),
  );

  test("a schedule is told in words and in runs, and is switched on and off", async () => {
    expect(await dag({ schedule: { __scalar: true }, paused: true, nextDueAt: true })).toMatchObject({
      schedule: {
        kind: "cron",
        expression: "0 2 * * *",
        catchup: false,
        description: expect.stringContaining("02:00"),
      },
      paused: true,
      nextDueAt: null,
    });
    const [first, ...rest] = await api.client.nextRuns("daily", { count: 3 });
    expect([first.coverage, rest.length]).toEqual([
      "covers 2099-01-01 02:00 to 2099-01-02 02:00, due 2099-01-02 02:00 (Europe/Zurich)",
      2,
    ]);
    const read = () => dag({ paused: true, nextDueAt: true });
    const on = await api.seen(
      "dags",
      read,
      ({ paused }) => !paused,
      () => api.client.unpause("daily"),
    );
    expect(on.nextDueAt).toBe(first.dueAt.toISOString());
    await api.client.pause("daily");
    expect(await read()).toEqual({ paused: true, nextDueAt: null });
    await expect(api.client.nextRuns("daily", { count: 1001 })).rejects.toMatchObject(refusal("INVALID", "1000"));
  });

  test("a backfill does what its preview said, and succeeds once its failed date is repaired", async () => {
    await api.stack.run("daily", { runId: "done", logicalDate: "2020-03-03" });
    const planned = await api.client.previewBackfill("daily", march);
    expect(planned.map(({ action }) => action)).toEqual(["run", "run", "skip", "run"]);
    expect(planned[2].existing).toEqual({ runId: "done", state: "success" });

    const backfill = await api.client.startBackfill("daily", { ...march, concurrency: 2 });
    expect(await backfill.wait()).toMatchObject({
      state: "failed",
      createdBy: "otto",
      dates: { total: 4, skipped: 1, success: 2, failed: 1 },
    });
    const nodes = { logicalDate: true, skipped: true, run: { state: true, coverage: true, backfill: { id: true } } };
    const dates = async (__args) =>
      (
        await api.client.query({
          backfill: { __args: { id: backfill.id }, dates: { __args, nodes, pageInfo: { endCursor: true } } },
        })
      ).backfill.dates;
    const page = await dates({ first: 2, after: (await dates({ first: 1 })).pageInfo.endCursor });
    expect(page.nodes).toMatchObject([
      {
        run: {
          state: "failed",
          backfill: { id: backfill.id },
          coverage: expect.stringContaining("covers 2020-03-02 02:00 to"),
        },
      },
      { logicalDate: "2020-03-03T01:00:00.000Z", skipped: true, run: null },
    ]);

    const repair = () => api.client.clear("daily", { ...march, onlyFailed: true });
    await api.seen(
      "backfills",
      () => backfill.result(),
      ({ state }) => state === "success",
      repair,
    );
    await expect(backfill.cancel()).rejects.toMatchObject(refusal("CONFLICT", "already ended"));
    expect(await api.audited("startBackfill")).toEqual([
      { dagId: "daily", ...march, concurrency: 2, id: backfill.id, outcome: "DONE" },
    ]);
  });

  test("a backfill is cancelled with its runs", async () => {
    const backfill = await api.client.startBackfill("daily", {
      ...march,
      rerun: true,
      concurrency: 1,
      params: { hold: true },
    });
    const progress = backfill.watch();
    await upTo(progress, ({ dates }) => dates.running === 1);
    await backfill.cancel();
    await all(progress);
    const stopped = ([newest]) => newest.dates.cancelled === 4;
    expect(await api.seen("backfills", () => api.client.backfills("daily"), stopped)).toMatchObject([
      { id: backfill.id, state: "cancelled" },
      { state: "success" },
    ]);
  });

  test.each([
    [{ start: "03/04/2020", end: "2020-05-01" }, "ambiguous"],
    [{ ...march, params: { hold: 1 } }, "hold"],
    [{ ...march, dryRun: true }, 'no option "dryRun"'],
  ])("the backfill %j is refused", async (options, words) => {
    await expect(api.client.startBackfill("daily", options)).rejects.toMatchObject(refusal("INVALID", words));
  });
});

test("assets have their updates, their consumers' runs, and a graph", async () => {
  await api.stack.define("make", "{}", `d.task("a", { outlets: [zonda.asset("s3://x")] }, () => {});`);
  await api.stack.define(
    "use",
    `{ schedule: { assets: [zonda.asset("s3://x")] } }`,
    `d.task("a", zonda.triggerDag("absent"));`,
  );
  await api.stack.define("watch", "{}", `d.task("a", zonda.waitForTask({ dag: "make" }));`);
  const nodes = { runId: true, deliveries: { dagId: true, run: { type: true, assetUpdates: { totalCount: true } } } };
  const updates = async (__args) =>
    (
      await api.client.query({
        asset: { __args: { uri: "s3://x" }, updates: { __args, nodes, pageInfo: { endCursor: true } } },
      })
    ).asset.updates;

  await api.stack.run("make", { runId: "one" });
  await api.seen(
    "assets",
    () => updates({}),
    (page) => page.nodes.length === 2,
    () => api.stack.run("make", { runId: "two" }),
  );
  const answer = await api.client.query({
    assets: { nodes: { __scalar: true } },
    dag: { __args: { id: "use" }, pendingAssetUpdates: { totalCount: true } },
    dagLinks: { from: true, kind: true, to: true },
  });
  expect(answer.assets.nodes).toMatchObject([{ uri: "s3://x", producers: ["make"], consumers: ["use"] }]);
  expect(answer.dag.pendingAssetUpdates.totalCount).toBe(2);
  expect(answer.dagLinks.map((link) => Object.values(link).join(" "))).toEqual([
    "make produces s3://x",
    "make awaited_by watch",
    "s3://x schedules use",
    "use triggers absent",
  ]);

  const newest = await api.seen(
    "assets",
    () => updates({ first: 1 }),
    (page) => page.nodes[0].deliveries[0].run,
    () => api.client.unpause("use"),
  );
  expect((await updates({ after: newest.pageInfo.endCursor })).nodes).toEqual([
    { runId: "one", deliveries: [{ dagId: "use", run: { type: "asset", assetUpdates: { totalCount: 2 } } }] },
  ]);
});
