import { startLoops } from "@zonda/engine/loops";
import { afterAll, beforeAll, expect, test } from "vitest";
import { refusal } from "./refusal.ts";
import { Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start();
  await api.stack.deploy({
    "orders.md": "# Orders\n\nLoads the *ledger*.\n",
    "all.ts": `import { dag, include } from "zonda";
      export const orders = dag("orders", { displayName: "Daily sales", owner: "ana, bo", docs: include("./orders.md"), defaults: { owner: "bo" } }, (d) => {
        const list = d.task("list", { owner: "cy", displayName: "Find shops", docs: "Asks the\\n    registry.\\n\\n        code\\n    " }, () => [1, 2]);
        const other = d.task("other", () => 1);
        const sizes = d.map("size", { over: list.output }, () => 1);
        const copies = d.mapGroup("shop", { over: [1, 2], displayName: "Each shop" }, (g) =>
          g.task("b", { after: [g.task("a", { after: [other] }, () => 1)] }, () => 1));
        d.group("end", { displayName: "The end", docs: "Wraps up" }, (g) => g.task("sum", { after: [sizes, copies] }, () => 1));
      });
      export const hourly = dag("hourly", { schedule: "@yearly", start: "2999-01-01", paused: false, maxConsecutiveFailedRuns: 2 }, (d) => {
        d.task("t", ({ runId, fail }) => runId.startsWith("bad") && fail("No stock"));
      });`,
  });
});
afterAll(() => api[Symbol.asyncDispose]());

test("owners, docs and display names are served, and find their DAG", async () => {
  const { client } = api;
  expect(await client.dags({ owner: "cy" })).toMatchObject([
    {
      dagId: "orders",
      displayName: "Daily sales",
      owners: ["ana", "bo", "cy"],
      docs: "# Orders\n\nLoads the *ledger*.",
    },
  ]);
  expect(await client.dags({ owner: "c" })).toEqual([]);
  for (const search of ["DAILY", "ledger", "registry", "find shops", "cy", "wraps up", "orders"])
    expect(await client.dags({ search })).toMatchObject([{ dagId: "orders" }]);
  expect(await client.dags({ search: "%" })).toEqual([]);
  const part = { id: true, displayName: true, docs: true };
  const { dagOwners, dagVersion } = await client.query({
    dagOwners: true,
    dagVersion: { __args: { dagId: "orders" }, tasks: { ...part, owner: true }, groups: part },
  });
  expect(dagOwners).toEqual(["ana", "bo", "cy"]);
  expect(dagVersion.groups).toEqual([{ id: "end", displayName: "The end", docs: "Wraps up" }]);
  expect(Object.fromEntries(dagVersion.tasks.map((task) => [task.id, task]))).toMatchObject({
    list: { displayName: "Find shops", owner: "cy", docs: "Asks the\nregistry.\n\n    code" },
    other: { displayName: null, owner: "bo", docs: null },
    shop: { displayName: "Each shop" },
  });
});

test("a clear can take in what is upstream, and an element then brings its whole map", async () => {
  const run = await api.client.trigger("orders", { runId: "r" });
  await run.wait();
  const cleared = async (taskId: string, mapIndex?: number) =>
    (await api.client.previewClear("orders", { runId: "r", taskId, mapIndex, upstream: true }))
      .map((task) => task.taskId + (task.mapIndex ?? ""))
      .sort();
  expect(await cleared("list")).toEqual(["list"]);
  expect(await cleared("size", 1)).toEqual(["list", "size"]);
  expect(await cleared("end.sum")).toEqual(["end.sum", "list", "other", "shop", "size"]);
  expect(await cleared("shop.b", 1)).toEqual(["other", "shop.a1", "shop.b1"]);
  await api.client.clear("orders", { runId: "r", taskId: "size", upstream: true });
  const { state, tasks } = await run.wait();
  const attempts = Object.fromEntries(tasks.map((task) => [task.taskId, task.attempts]));
  expect([state, attempts]).toMatchObject(["success", { list: 2, other: 1, "end.sum": 1 }]);
});

test("failed runs in a row pause a DAG once on two servers, and unpausing starts the count again", async () => {
  const { client, stack } = api;
  await using _second = startLoops(await stack.addEngine());
  const hourly = async () => (await client.dags({ search: "hourly" }))[0];
  async function pausesAfter(...runIds: string[]) {
    for (const runId of runIds) await (await client.trigger("hourly", { runId })).wait();
    return (await api.seen("dags", hourly, (dag) => dag?.paused))?.pausedReason;
  }
  expect(await pausesAfter("bad1", "good", "bad2", "bad3")).toContain("2 runs in a row failed. The last was bad3.");
  await client.unpause("hourly");
  expect(await hourly()).toMatchObject({ paused: false, pausedReason: null });
  expect(await pausesAfter("bad4", "bad5")).toContain("The last was bad5.");
  expect(await api.audited("pauseDag")).toMatchObject([
    { dagId: "hourly", reason: expect.stringContaining("bad3") },
    { dagId: "hourly", reason: expect.stringContaining("bad5") },
  ]);
});

const exported = (pools: object) => JSON.stringify(pools, null, 4);

test("pools come from Airflow's export and Astro's settings, all or none", async () => {
  const { client } = api;
  const text = exported({
    db: { description: null, include_deferred: false, slots: 4 },
    default_pool: { description: "Default pool", include_deferred: false, slots: -1 },
  });
  expect(await client.importPools(text)).toMatchObject({
    added: ["db", "default_pool"],
    notes: [expect.stringContaining("no limit"), expect.stringContaining("only the tasks that name it")],
  });
  expect(await client.importPools(text)).toMatchObject({ added: [], unchanged: ["db", "default_pool"] });
  const astro = `airflow:
  pools:
    - pool_name:
      pool_slot:
    - { pool_name: api, pool_slot: 2, pool_description: The shop }
    - { pool_name: db, pool_slot: 5 }`;
  await expect(client.importPools(astro)).rejects.toMatchObject(refusal("CONFLICT", '"db" is stored with other'));
  expect(await client.pools()).toHaveLength(2);
  expect(await client.importPools(astro, { overwrite: true })).toMatchObject({ added: ["api"], replaced: ["db"] });
  expect(await client.pools()).toMatchObject([{ slots: 2, description: "The shop" }, { slots: 5 }, { slots: 1e6 }]);
});

test.each([
  [{ a: { slots: 1 }, b: { slots: 1, include_deferred: true } }, 'Line 5: the pool "b" has include_deferred'],
  [{ a: { slots: -2 } }, "not -2"],
  [{ a: { slots: 1.5 } }, "no whole number"],
  [{ a: "a Variable" }, '"a" is no pool'],
  [{ "a b": { slots: 1 } }, "Line 2: A pool's name"],
  [{ a: { slots: 1, rat: "1/1s" } }, "can only have"],
])("a file of pools is refused: %j", async (pools, message) => {
  await expect(api.client.importPools(exported(pools))).rejects.toMatchObject(refusal("INVALID", message));
});
