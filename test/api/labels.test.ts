import { afterAll, beforeAll, expect, test } from "vitest";
import { dag, triggerDag } from "zonda";
import type { RunSearch } from "zonda/client";
import { testDag } from "zonda/testing";
import { refusal } from "./refusal.ts";
import { Served, upTo } from "./served.ts";

let api: Served;

beforeAll(async () => {
  api = await Served.start();
  const params = "params: z.object({ customer: z.string().default('none'), password: z.string().optional() })";
  await api.stack.define(
    "sync",
    `{ ${params}, perKey: { by: "customer" } }`,
    `return d.task("t", ({ labels }) => labels);`,
  );
  await api.stack.define("bill", `{ ${params}, perKey: { by: "customer" } }`, `d.task("t", () => {});`);
});
afterAll(() => api[Symbol.asyncDispose]());

const found = async (search: RunSearch) => (await api.client.runs(search)).map(({ runId }) => runId);

test("runs are found by all of their labels, or by key, across DAGs and newest first", async () => {
  const { client } = api;
  const first = await client.trigger("sync", {
    runId: "a",
    params: { customer: "7" },
    labels: { team: "x", tier: "it's" },
  });
  await client.trigger("bill", { runId: "b", params: { customer: "7" }, labels: { team: "x" } });
  const bare = await client.trigger("sync", { runId: "c", labels: {} });
  expect((await first.wait()).output).toEqual({ team: "x", tier: "it's" });
  expect((await bare.wait()).output).toEqual({});

  expect(await found({ labels: { team: "x" } })).toEqual(["b", "a"]);
  expect(await found({ labels: { team: "x" }, limit: 1 })).toEqual(["b"]);
  expect(await found({ labels: { team: "x", tier: "it's" } })).toEqual(["a"]);
  expect(await found({ labels: { tier: "x" } })).toEqual([]);
  expect(await found({ key: 7 })).toEqual(["b", "a"]);
  expect(await client.runs({ key: "7", dag: "sync" })).toMatchObject([
    { key: "7", labels: { team: "x" }, state: "success" },
  ]);
  expect(await api.stack.engine.prisma.runLabel.count({ where: { run: { runId: { in: ["a", "b", "c"] } } } })).toBe(3);
});

test("a repeated trigger leaves the labels as they are", async () => {
  await api.client.trigger("sync", { runId: "again", labels: { trace: "1" } });
  await api.client.trigger("sync", { runId: "again", labels: { trace: "2" } });
  expect([await found({ labels: { trace: "1" } }), await found({ labels: { trace: "2" } })]).toEqual([["again"], []]);
});

test("a live list has only the runs with its labels", async () => {
  const __args = { filter: { labels: { live: "yes" } } };
  const updates = api.client.subscribe({ runListUpdates: { __args, runs: { runId: true } } })[Symbol.asyncIterator]();
  await updates.next();
  await api.client.trigger("sync", { runId: "other", labels: { live: "no" } });
  await api.client.trigger("sync", { runId: "wanted", labels: { live: "yes" } });
  const [update] = await upTo(updates, () => true);
  expect(update?.runListUpdates.runs).toEqual([{ runId: "wanted" }]);
  await updates.return?.();
});

test("triggerDag passes labels on, unless one holds a secret of its task", async () => {
  await api.stack.define(
    "parent",
    "{}",
    `d.task("passes", zonda.triggerDag("sync", { labels: d.run.labels }));
     const key = d.task("key", ({ secret }) => secret("k-" + 77777777));
     d.task("leaks", zonda.triggerDag("sync", { labels: { note: key.output } }));`,
  );
  const { tasks } = await (await api.client.trigger("parent", { labels: { order: "9" } })).wait();
  expect((await api.client.runs({ labels: { order: "9" } })).map(({ dagId }) => dagId)).toEqual(["sync", "parent"]);
  expect(tasks.find(({ taskId }) => taskId === "leaks")?.failure?.message).toContain("can't hold a secret");
});

test.each([
  [["a"], "an object of strings"],
  [{ n: 1 }, "must be a string"],
  [{ "a b": "" }, "no name for a label"],
  [{ n: "x".repeat(201) }, "limit of 200"],
  [{ n: "\0" }, "NUL"],
  [{ n: "is opensesame" }, "can't hold a secret"],
  [Object.fromEntries(Array.from({ length: 21 }, (_, n) => [`n${n}`, ""])), "limit of 20"],
])("bad labels are refused: %#", async (labels, words) => {
  const __args = { dagId: "sync", params: { password: "opensesame" }, labels };
  await expect(api.client.mutate({ triggerRun: { __args, id: true } })).rejects.toThrow(words);
});

test("a search for a label that is undefined does not find every run", async () => {
  await expect(found({ labels: { team: undefined } })).rejects.toMatchObject(refusal("INVALID", "must be a string"));
});

test("testDag gives tasks its labels, and records those of a trigger", async () => {
  const labelled = dag("labelled", {}, (d) => {
    d.task("next", triggerDag("other", { labels: { parent: d.run.labels.order } }));
    return d.task("read", ({ labels }) => labels);
  });
  const { output, triggered } = await testDag(labelled, { labels: { order: "9" } });
  expect([output, triggered[0]?.labels]).toEqual([{ order: "9" }, { parent: "9" }]);
});
