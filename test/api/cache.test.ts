import { createHash } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { RunResult } from "zonda/client";
import { collect } from "../../engine/src/outputs/collect.ts";
import { clean } from "../../engine/src/retention/clean.ts";
import { Served } from "./served.ts";

const CACHE = `cache: { for: "1d" }`;
const HOUR_MS = 3_600_000;

let api: Served;
let folder: string;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "zonda-cache-"));
  api = await Served.start({ outputs: { location: { folder }, thresholdBytes: 1_000 } });
});
afterAll(async () => {
  await api[Symbol.asyncDispose]();
  await rm(folder, { recursive: true });
});

const run = async (dagId: string, runId: string, options = {}): Promise<RunResult> =>
  (await api.client.trigger(dagId, { runId, ...options })).wait();
const task = ({ tasks }: RunResult, id = "a") => tasks.find(({ taskId }) => taskId === id);
/** Where the result of the task "a" came from. */
const source = async (...args: Parameters<typeof run>): Promise<string> => {
  const { state, failure, cachedFrom = "ran" } = task(await run(...args)) ?? {};
  expect({ state, failure }).toEqual({ state: "success" });
  return cachedFrom;
};
const noteOf = async (dagId: string, runId: string): Promise<string | null> =>
  (await api.client.query({ taskInstance: { __args: { dagId, runId, taskId: "a" }, note: true } })).taskInstance.note;

test("a reuse gives the same output, XComs and branch, and says where they came from", async () => {
  await api.stack.define(
    "same",
    "{}",
    `const a = d.task("a", { ${CACHE} }, async ({ xcom }) => { await xcom.push("x", Math.random()); return ["left", String(Math.random())]; });
     d.task("left", { after: [a.is("left")] }, ({ xcom }) => xcom.pull("a", "x"));
     d.task("right", { after: [a.is("right")] }, () => {});`,
  );
  const [first, second] = [await run("same", "r1"), await run("same", "r2")];
  expect(second.tasks).toEqual(first.tasks.map((one) => (one.taskId === "a" ? { ...one, cachedFrom: "r1" } : one)));
  expect(second.tasks.map(({ state }) => state)).toEqual(["success", "success", "skipped"]);
  expect(await noteOf("same", "r2")).toBe("It reused the result of the run r1.");
});

test("other params, input or code run it again, and the order of keys does not", async () => {
  const define = (code: number): Promise<void> =>
    api.stack.define(
      "keyed",
      "{ params: z.looseObject({}) }",
      `d.task("a", { ${CACHE}, input: zonda.variable("in", { default: "" }) }, () => ${code});`,
    );
  await define(1);
  const params = { a: 1, b: { c: 2, d: 3 } };
  expect(await source("keyed", "r1", { params })).toBe("ran");
  expect(await source("keyed", "r2", { params: { b: { d: 3, c: 2 }, a: 1 } })).toBe("r1");
  expect(await source("keyed", "r3", { params: { ...params, a: "1" } })).toBe("ran");
  await api.client.variables.set("in", "other");
  expect(await source("keyed", "r4", { params })).toBe("ran");
  await define(2);
  expect(await source("keyed", "r5", { params })).toBe("ran");
});

test.each([
  ["body", "({ ds }) => ds"],
  ["operator", "zonda.shell`echo ${d.run.ds}`"],
  ["called", `({ call }) => call(zonda.defineOperator({ kind: "k", run: (_, { ds }) => ds })({}))`],
  ["pulled", `({ xcom }) => xcom.pull("day")`],
])("a result that depends on the date is reused only for that date: %s", async (dagId, body) => {
  await api.stack.define(dagId, "{}", `d.task("a", { ${CACHE}, after: [d.task("day", ({ ds }) => ds)] }, ${body});`);
  const sources = [];
  for (const day of [1, 2, 1, 2])
    sources.push(await source(dagId, `r${sources.length}`, { logicalDate: `2020-01-0${day}` }));
  expect(sources).toEqual(["ran", "ran", "r0", "r1"]);
});

test("a Variable or a state that the body read must be as it was", async () => {
  await api.stack.define(
    "reads",
    "{}",
    `const a = d.task("a", { ${CACHE} }, async ({ variable, state }) => [await variable("v", { default: "" }), await state.get("s")]);
     d.task("b", { after: [a] }, ({ state }) => state.set("s", 1));`,
  );
  expect([await source("reads", "r1"), await source("reads", "r2"), await source("reads", "r3")]).toEqual([
    "ran",
    "ran",
    "r2",
  ]);
  await api.client.variables.set("v", "new");
  expect(await source("reads", "r4")).toBe("ran");
});

test.each([
  ["it set state", `({ state }) => state.set("s", 1)`],
  ["it set a Variable", `({ setVariable }) => setVariable("written", "1")`],
  ["it depends on ctx.runId", "({ runId }) => runId"],
  ["it depends on ctx.runId", "((script) => ({ call }) => call(zonda.shell(script)))(zonda.jinja('echo {{ ds }}'))"],
])("a result is not cached if %s", async (because, body) => {
  const dagId = createHash("md5").update(body).digest("hex");
  await api.stack.define(dagId, "{}", `d.task("a", { ${CACHE} }, ${body});`);
  expect([await source(dagId, "r1"), await source(dagId, "r2")]).toEqual(["ran", "ran"]);
  expect(await noteOf(dagId, "r2")).toContain(because);
});

test("a clear runs it for real and replaces the entry, and a success that is marked is not reused", async () => {
  await api.stack.define("cleared", "{}", `d.task("a", { ${CACHE} }, () => Math.random());`);
  const first = task(await run("cleared", "r1"));
  expect(await source("cleared", "r2")).toBe("r1");
  await api.client.clear("cleared", { runId: "r2" });
  const again = task(await api.client.run("cleared", "r2").wait());
  expect(again).not.toHaveProperty("cachedFrom");
  expect(again?.output).not.toBe(first?.output);
  expect(task(await run("cleared", "r3"))).toMatchObject({ cachedFrom: "r2", output: again?.output });
  await api.client.mutate({
    markTask: { __args: { dagId: "cleared", runId: "r2", taskId: "a", state: "failed" }, id: true },
  });
  expect(await source("cleared", "r4")).toBe("ran");
});

test("an element is known by its item, wherever it stands in the list", async () => {
  await api.stack.define(
    "mapped",
    "{}",
    `const list = d.task("list", ({ runId }) => (runId === "r1" ? [1, 2, 2] : [3, 1]));
     d.map("a", { over: list.output, ${CACHE} }, ({ item }) => item * 10);`,
  );
  await run("mapped", "r1");
  const elements = (await run("mapped", "r2")).tasks.slice(1).map(({ output, cachedFrom }) => [output, cachedFrom]);
  expect(elements).toEqual([
    [30, undefined],
    [10, "r1"],
  ]);
});

test("a reused result that is large and secret stays whole and masked once its source is cleaned away", async () => {
  await api.stack.define(
    "large",
    "{}",
    `d.task("a", { ${CACHE} }, async ({ secret }) => ({ word: await secret("hunter2hunter2"), fill: "x".repeat(5000) }));`,
  );
  await run("large", "r1");
  await run("large", "r2");
  const { engine } = api.stack;
  expect(await clean(engine, { dagId: "large", before: new Date(Date.now() + HOUR_MS) })).toMatchObject({ runs: 1 });
  expect(engine.outputs && (await collect(engine.prisma, engine.outputs))).toBe(1);
  const output = { word: "***", fill: "x".repeat(5000) };
  expect(task(await api.client.run("large", "r2").wait())).toMatchObject({ cachedFrom: "r1", masked: true, output });
  expect(await source("large", "r3")).toBe("ran");
});

test("a reuse does not renew the entry's age", async () => {
  await api.stack.define("aged", "{}", `d.task("a", { ${CACHE} }, () => 1);`);
  const sources = [];
  for (const runId of ["r1", "r2", "r3"]) {
    sources.push(await source("aged", runId));
    api.stack.skipAhead(15 * HOUR_MS);
  }
  expect(sources).toEqual(["ran", "r1", "ran"]);
});
