import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { refusal } from "./refusal.ts";
import { all, Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  // No sweep comes in time, so what is live here is live through its hints.
  api = await Served.start({ timing: { sweepMs: 600_000 } });
});
afterAll(() => api[Symbol.asyncDispose]());

const names = (tasks) => tasks.map(({ taskId, mapIndex }) => (mapIndex === null ? taskId : `${taskId}[${mapIndex}]`));

describe("branches and maps", () => {
  const __args = { dagId: "flow", runId: "r" };
  const instance = async (taskId, fields, mapIndex) =>
    (await api.client.query({ taskInstance: { __args: { ...__args, taskId, mapIndex }, ...fields } })).taskInstance;
  beforeAll(async () => {
    await api.stack.define(
      "flow",
      "{}",
      `const pick = d.task("pick", () => "left");
       d.task("right", { after: [pick.is("right", null)] });
       const size = d.map("size", { over: ["a", "bb", ""], after: [pick.is("left")], concurrency: 2, label: (item) => (console.log("saw " + item), item) },
         ({ item }) => item ? new Date(item.length) : undefined);
       d.mapGroup("copy", { over: [1, 2] }, (g, n) => g.task("up", { input: g.task("pack", { input: n }, ({ input }) => input * 2).output }, ({ input }) => input + 1));
       d.map("none", { over: [] }, () => 1);
       d.task("tidy", { after: [size], teardownOf: pick });`,
    );
    await api.stack.run("flow", { runId: "r" });
  });

  test("the graph has what it needs to be drawn", async () => {
    const { run } = await api.client.query({
      run: {
        __args,
        version: { tasks: { __scalar: true }, dependencies: { to: true, when: true } },
        elementCounts: { taskId: true, state: true, count: true },
      },
    });
    expect(Object.fromEntries(run.version.tasks.map((task) => [task.id, task]))).toMatchObject({
      size: { mapped: true, mapConcurrency: 2, mappedBy: null },
      copy: { mapped: true, groupResult: "copy.up" },
      "copy.pack": { mapped: false, mappedBy: "copy" },
      tidy: { teardownOf: "pick" },
    });
    expect(run.version.dependencies).toContainEqual({ to: "right", when: ["right", null] });
    expect(await instance("pick", { chosen: true })).toEqual({ chosen: ["left"] });
    expect(run.elementCounts.map(Object.values)).toEqual([
      ["size", "success", 3],
      ["copy", "success", 2],
      ["copy.pack", "success", 2],
      ["copy.up", "success", 2],
    ]);
    const updates = await all(
      api.client.subscribe({
        runUpdates: { __args: { ...__args, elements: false }, taskInstances: { taskId: true, mapIndex: true } },
      }),
    );
    expect(names(updates.flatMap(({ runUpdates }) => runUpdates.taskInstances)).sort()).toEqual([
      "copy",
      "none",
      "pick",
      "right",
      "size",
      "tidy",
    ]);
  });

  test("a mapped task has its elements' outputs and the log of its list, and a result has the elements", async () => {
    const own = { output: { json: true }, elements: { total: true, finished: true } };
    expect(await instance("size", own)).toEqual({
      output: { json: [new Date(1).toJSON(), new Date(2).toJSON(), null] },
      elements: { total: 3, finished: 3 },
    });
    expect((await instance("copy", own)).output.json).toEqual([3, 5]);
    expect(await instance("size", { label: true }, 1)).toEqual({ label: "bb" });
    const run = api.client.run("flow", "r");
    expect((await all(run.logs({ taskId: "size", follow: true }))).join("")).toContain("saw bb\n");

    const { tasks } = await run.result();
    expect(
      names(tasks)
        .filter((name) => /size|copy|none/.test(name))
        .sort()
        .join(" "),
    ).toBe("copy.pack[0] copy.pack[1] copy.up[0] copy.up[1] none size[0] size[1] size[2]");
    expect(tasks.find(({ taskId }) => taskId === "none").output).toEqual([]);
  });

  test("a clear does what its preview said, which a viewer may see", async () => {
    const options = { runId: "r", taskPattern: "pack$", mapIndex: 1, downstream: true };
    const viewer = api.connect({ url: api.url, token: "viewer-token" });
    const preview = await viewer.previewClear("flow", options);
    expect(names(preview)).toEqual(["copy.pack[1]", "copy.up[1]"]);
    await expect(api.client.clear("flow", { task: "pick" })).rejects.toMatchObject(
      refusal("INVALID", 'no option "task"'),
    );
    expect(await api.client.clear("flow", options)).toEqual(preview);
    const { tasks } = await api.client.run("flow", "r").wait();
    expect(names(tasks.filter(({ attempts }) => attempts === 2))).toEqual(names(preview));
    expect((await api.audited("clear")).at(-1)).toEqual({ dagId: "flow", ...options, outcome: "DONE" });
  });

  test("a task and a run are marked in the caller's name", async () => {
    const run = api.client.run("flow", "r");
    await run.markTask("right", "success");
    expect(await instance("right", { marked: true, note: true })).toEqual({
      marked: true,
      note: "Marked success by otto.",
    });
    await expect(run.markTask("copy.up", "failed")).rejects.toMatchObject(refusal("NOT_FOUND", 'such as "copy.up[0]"'));
    await run.mark("failed");
    expect(await run.wait()).toMatchObject({
      state: "failed",
      failure: { message: "The run was marked failed by otto." },
    });
  });
});

test("approvals are listed live, checked by their forms, and decided once", async () => {
  await api.stack.define(
    "signed",
    "{}",
    `const form = z.object({ note: z.string().refine((note) => note !== "rude", "be kind"), copies: z.number().default(2) });
     d.task("a", zonda.approval({ prompt: "Publish?", form, timeout: "1h" }));
     d.task("b", zonda.approval({ prompt: "Really?" }));`,
  );
  const pending = (length, cause) =>
    api.seen(
      "approvals",
      () => api.client.approvals(),
      (list) => list.length === length,
      cause,
    );
  const run = api.client.run("signed", "r");
  expect(await pending(2, () => api.client.trigger("signed", { runId: "r" }))).toMatchObject([
    {
      dagId: "signed",
      runId: "r",
      taskId: "a",
      prompt: "Publish?",
      formSchema: { required: ["note"] },
      deadline: expect.any(Date),
    },
    { taskId: "b", formSchema: null },
  ]);
  expect(await api.client.approvals("flow")).toEqual([]);
  await pending(1, () => run.reject("b"));
  await expect(run.approve("b")).rejects.toMatchObject(refusal("CONFLICT", "already rejected by otto"));
  await expect(run.approve("a")).rejects.toMatchObject(refusal("INVALID", "note is required"));
  await expect(run.approve("a", { answer: { note: "rude" } })).rejects.toMatchObject(refusal("INVALID", "be kind"));
  await run.approve("a", { answer: { note: "fine" } });
  expect((await run.wait()).tasks).toMatchObject([{ output: { note: "fine", copies: 2 } }, { state: "skipped" }]);

  const approval = { decision: { approved: true, by: true, answer: { json: true } } };
  const { taskInstance } = await api.client.query({
    taskInstance: { __args: { dagId: "signed", runId: "r", taskId: "a" }, approval },
  });
  expect(taskInstance.approval.decision).toEqual({ approved: true, by: "otto", answer: { json: { note: "fine" } } });
  expect(JSON.stringify(await api.audited("approve"))).not.toMatch(/rude|fine/);
});

test("a pool's slots are live, and all that waits says why, with no query for each", async () => {
  await api.stack.define(
    "pooled",
    "{ maxActiveRuns: 1 }",
    `const each = d.map("each", { over: Array.from({ length: 40 }, (_, n) => n), pool: "db" }, ({ signal }) => gate("never", signal));
     d.task("below", { after: [each] });
     d.task("lonely", { queue: "nobody" }, () => {});`,
  );
  expect(await api.client.setPool("db", 2, { description: "Postgres", rate: "500/1s" })).toEqual({
    rate: "500/1s",
    name: "db",
    slots: 2,
    used: 0,
    description: "Postgres",
  });
  const used = (slots, cause) =>
    api.seen(
      "pools",
      () => api.client.pools(),
      ([pool]) => pool.used === slots,
      cause,
    );
  await used(2, () => api.client.trigger("pooled", { runId: "first" }));
  const [first, second] = [api.client.run("pooled", "first"), await api.client.trigger("pooled")];
  expect(await second.waitingFor()).toMatchObject({ kind: "earlier_run", message: expect.stringContaining("first") });
  expect(await first.waitingFor("each", { mapIndex: 39 })).toMatchObject({ kind: "pool" });

  const reads = vi.spyOn(api.stack.engine.prisma.pool, "findMany");
  onTestFinished(() => reads.mockRestore());
  const kinds = (await first.result()).tasks.map(({ waitingFor }) => waitingFor?.kind);
  // Admission, which passes when it likes, selects its columns.
  expect(reads.mock.calls.filter(([options]) => !options?.select).length).toBeLessThan(5);
  expect(kinds.slice(2)).toEqual([...Array(38).fill("pool"), "upstream", "no_worker"]);

  await expect(api.client.deletePool("db")).rejects.toMatchObject(refusal("CONFLICT", "is using the pool"));
  await used(0, () => second.cancel().then(() => first.cancel()));
  await api.client.deletePool("db");
  expect(await api.client.pools()).toEqual([]);
});
