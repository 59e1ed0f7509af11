import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { decode } from "zonda/client";
import { all, Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start();
  await api.stack.define(
    "orders",
    `{ description: "Nightly Orders", tags: ["sales", "eu"], params: z.object({ region: z.enum(["eu", "us"]).default("eu") }) }`,
    `const extract = d.task("extract", async ({ xcom, progress }) => {
      console.log("héllo 😀");
      progress(2, 2);
      await xcom.push("seen", new Set([1]));
      return { at: new Date(0), big: 10n, bytes: new Uint8Array([1, 2]), byId: new Map([["a", 1]]) };
    });
    const group = d.group("publish", (g) => g.task("flaky", { retries: 1, retryDelay: "0ms" }, ({ attempt }) => {
      console.log("attempt " + attempt);
      if (attempt === 1) throw new RangeError("not yet");
    }));
    d.chain(extract.label("rows"), group, d.task("broken", () => { throw new Error("no"); }));`,
  );
  await api.stack.run("orders", { runId: "first", params: { region: "us" }, logicalDate: "2026-03-04" });
});
afterAll(() => api[Symbol.asyncDispose]());

const first = { dagId: "orders", runId: "first" };

describe("DAGs", () => {
  test("a DAG has its graph, source and params schema", async () => {
    const { dag } = await api.client.query({
      dag: {
        __args: { id: "orders" },
        __scalar: true,
        version: {
          __scalar: true,
          tasks: { id: true, group: true, retries: true, source: { file: true, line: true } },
          dependencies: { __scalar: true },
          groups: { id: true, parent: true },
          files: { path: true, text: true },
        },
      },
    });
    expect(dag).toMatchObject({ id: "orders", file: "orders.ts", tags: ["sales", "eu"], removedAt: null });
    expect(dag.version).toMatchObject({
      number: 1,
      timezone: "UTC",
      paramsSchema: { properties: { region: { enum: ["eu", "us"] } } },
      tasks: [{ id: "extract", group: null }, { id: "publish.flaky", group: "publish", retries: 1 }, { id: "broken" }],
      dependencies: [
        { from: "extract", to: "publish.flaky", label: "rows" },
        { from: "publish.flaky", to: "broken", label: null },
      ],
      groups: [{ id: "publish", parent: null }],
    });
    const { file, line } = dag.version.tasks[0].source;
    const { text } = dag.version.files.find(({ path }) => path === file);
    expect(text.split("\n")[line - 1]).toContain('d.task("extract"');
  });

  test("a broken edit shows as a load error, and a removed DAG only when asked for", async () => {
    await api.stack.define("edited", "{}", `d.task("a");`);
    await api.stack.define("edited", "{}", `d.task("b");`);
    await api.stack.deploy({ "edited.ts": "\nconst = 1;" });
    const errors = { file: true, failure: { source: { line: true } } };
    const { dag, loadErrors } = await api.client.query({
      dag: { __args: { id: "edited" }, loadErrors: errors, versions: { nodes: { number: true, tasks: { id: true } } } },
      loadErrors: { nodes: errors },
    });
    expect(dag.versions.nodes).toEqual([
      { number: 2, tasks: [{ id: "b" }] },
      { number: 1, tasks: [{ id: "a" }] },
    ]);
    expect(dag.loadErrors).toEqual([{ file: "edited.ts", failure: { source: { line: 2 } } }]);
    expect(loadErrors.nodes).toEqual(dag.loadErrors);

    await api.stack.deploy({ "edited.ts": null });
    expect(await dagIds({ search: "edited" })).toEqual([]);
    expect(await dagIds({ search: "edited", includeRemoved: true })).toEqual(["edited"]);
  });

  test("filters take text as text", async () => {
    expect(await dagIds({ search: "nightly ord", tags: ["eu", "sales"] })).toEqual(["orders"]);
    expect(await dagIds({ tags: ["eu", "other"] })).toEqual([]);
    for (const search of ["%", "_", "' OR 1=1 --", "\0", "\ud800"]) expect(await dagIds({ search })).toEqual([]);
  });

  async function dagIds(filter) {
    const { dags } = await api.client.query({ dags: { __args: { filter }, nodes: { id: true } } });
    return dags.nodes.map(({ id }) => id);
  }
});

describe("runs", () => {
  test("a run has its params, counts, instances, attempts and values", async () => {
    const { run } = await api.client.query({
      run: {
        __args: first,
        __scalar: true,
        params: { json: true },
        dag: { id: true },
        version: { number: true },
        taskCounts: { __scalar: true },
        taskInstances: {
          totalCount: true,
          nodes: {
            __scalar: true,
            failure: { message: true, source: { file: true } },
            attempts: { number: true, state: true, failure: { name: true }, progress: { done: true } },
            output: { json: true, encoded: true },
            xcoms: { key: true, value: { json: true } },
          },
        },
      },
    });
    expect(run).toMatchObject({
      ...first,
      state: "failed",
      type: "manual",
      logicalDate: "2026-03-04T00:00:00.000Z",
      params: { json: { region: "us" } },
      dag: { id: "orders" },
      version: { number: 1 },
      taskCounts: [
        { state: "success", count: 2 },
        { state: "failed", count: 1 },
      ],
      taskInstances: { totalCount: 3 },
    });
    const [extract, flaky, broken] = run.taskInstances.nodes;
    expect(extract).toMatchObject({
      mapIndex: null,
      attempts: [{ progress: { done: 2 } }],
      output: { json: { at: "1970-01-01T00:00:00.000Z", big: "10", bytes: "AQI=", byId: [["a", 1]] } },
      xcoms: [{ key: "seen", value: { json: [1] } }],
    });
    expect(decode(extract.output.encoded)).toMatchObject({ at: new Date(0), big: 10n });
    expect(flaky).toMatchObject({
      attempt: 2,
      output: null,
      attempts: [
        { number: 1, state: "failed", failure: { name: "RangeError" } },
        { number: 2, state: "success", failure: null },
      ],
    });
    expect(broken.failure).toEqual({ message: "no", source: { file: "orders.ts" } });
  });

  test("an output shows only while its instance is successful, and a tombstone never", async () => {
    const runKey = await api.stack.trigger("orders", { runId: "altered" });
    await api.stack.finished(runKey);
    const { taskInstance } = api.stack.engine.prisma;
    await taskInstance.updateMany({ where: { runKey, taskId: "extract" }, data: { state: "failed" } });
    await taskInstance.updateMany({ where: { runKey, taskId: "broken" }, data: { removed: true } });
    const { tasks } = await api.client.run("orders", "altered").result();
    expect(tasks.map(({ taskId, output }) => [taskId, output])).toEqual([
      ["extract", undefined],
      ["publish.flaky", undefined],
    ]);
  });

  test("what does not exist is named", async () => {
    const missing = (message) => ({ code: "NOT_FOUND", message: expect.stringContaining(message) });
    await expect(api.client.run("nope", "x").result()).rejects.toMatchObject(missing('no DAG "nope"'));
    await expect(api.client.run("orders", "x\0").wait()).rejects.toMatchObject(missing("has no run"));
    const run = api.client.run("orders", "first");
    await expect(all(run.logs({ taskId: "nope" }))).rejects.toMatchObject(missing('no task "nope"'));
    await expect(all(run.logs({ taskId: "extract", attempt: 2 }))).rejects.toMatchObject(missing("no attempt 2"));
  });
});

describe("logs", () => {
  const page = async (args) => (await api.client.query({ log: { __args: { ...first, ...args }, __scalar: true } })).log;

  test("a log is read by attempt and from any offset", async () => {
    expect(await page({ taskId: "extract" })).toMatchObject({ text: "héllo 😀\n", offset: 9, size: 9, finished: true });
    expect(await page({ taskId: "extract", offset: 6 })).toMatchObject({ text: "😀\n", offset: 9 });
    expect(await page({ taskId: "extract", offset: 50 })).toMatchObject({ text: "", offset: 50, finished: true });
    expect(await page({ taskId: "publish.flaky" })).toMatchObject({ attempt: 2, text: "attempt 2\n" });
    expect((await page({ taskId: "publish.flaky", attempt: 1 })).text).toContain("attempt 1\n");
    await expect(page({ taskId: "extract", offset: -1 })).rejects.toMatchObject({ code: "INVALID" });
  });

  test("the run has a log of its own", async () => {
    await api.stack.define(
      "checked",
      `{ params: z.object({}).refine(() => !console.log("checking")) }`,
      `d.task("a");`,
    );
    await api.stack.run("checked", { runId: "r" });
    expect(await all(api.client.run("checked", "r").logs({ follow: true }))).toEqual(["checking\n"]);
  });

  test("a long log comes in pages", async () => {
    await api.stack.define(
      "loud",
      "{}",
      `d.task("a", () => { for (let i = 0; i < 30000; i++) console.log(String(i).padEnd(49)); });`,
    );
    const runKey = await api.stack.trigger("loud", { runId: "r" });
    await api.stack.finished(runKey);
    for (const follow of [false, true]) {
      const pages = await all(api.client.run("loud", "r").logs({ taskId: "a", follow }));
      expect(pages.length).toBeGreaterThan(1);
      expect(pages.join("") === (await api.stack.log(runKey, "a"))).toBe(true);
      expect(pages.join("")).toHaveLength(1_500_000);
    }
  });
});
