import { inspect } from "node:util";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Served } from "./served.ts";

let api: Served;

beforeAll(async () => {
  api = await Served.start();
});
afterAll(() => api[Symbol.asyncDispose]());

const ran = async (dagId: string, params = {}) => (await api.client.trigger(dagId, { params })).wait();

test("a run's output reaches the client, and the task that triggered it", async () => {
  await api.stack.define(
    "child",
    "{ params: z.object({ n: z.number(), unit: z.string().default('kg') }) }",
    `const each = d.map("each", { over: [1n, 2n] }, ({ item, params }) => item * BigInt(params.n));
     return { each, at: d.task("at", () => ({ at: new Date(0) })).output.at, unit: d.params.unit, type: d.run.type };`,
  );
  const output = (n: bigint) => ({ each: [n, 2n * n], at: new Date(0), unit: "kg", type: "manual" });
  expect((await ran("child", { n: 3 })).output).toEqual(output(3n));

  await api.stack.define(
    "parent",
    "{}",
    `return d.map("children", { over: [1, 2], operator: (n) => zonda.triggerDag("child", { params: { n }, wait: true }) });`,
  );
  const runId = expect.stringMatching(/^manual__/);
  expect((await ran("parent")).output).toEqual([
    { runId, output: output(1n) },
    { runId, output: output(2n) },
  ]);
});

test("a run that has not succeeded has no output, and a repaired one has", async () => {
  await api.stack.define("repaired", "{}", `return d.task("t", ({ attempt, fail }) => attempt > 1 || fail("No."));`);
  const run = await api.client.trigger("repaired");
  expect(await run.wait()).not.toHaveProperty("output");
  await api.client.clear("repaired", { runId: run.runId });
  expect((await run.wait()).output).toBe(true);
});

test("a secret in an output is masked for the client, whole for the parent's tasks, and never stored bare", async () => {
  await api.stack.define(
    "issues",
    "{ params: z.object({ pins: z.map(z.string(), z.string().meta({ secret: true })) }) }",
    `const login = d.task("login", async ({ secret }) => ({ key: await secret("k-" + 77777777), user: "u" }));
     return { key: login.output.key, user: login.output.user, pins: d.params.pins };`,
  );
  const pins = new Map([["door", "opensesame"]]);
  expect(await ran("issues", { pins })).toMatchObject({ masked: true, output: { key: "***", user: "u", pins: "***" } });

  await api.stack.define(
    "uses",
    "{}",
    `const child = d.task("child", zonda.triggerDag("issues", { params: { pins: new Map([["a", "b"]]) }, wait: true }));
     return [child.output.output.key, d.task("use", { input: child.output.output.key }, ({ input }) => input.length)];`,
  );
  expect((await ran("uses")).output).toEqual(["***", 10]);
  const { prisma } = api.stack.engine;
  const stored = [await prisma.value.findMany(), await prisma.taskInstance.findMany(), await prisma.dagRun.findMany()];
  expect(inspect(stored, { depth: null, maxStringLength: null })).not.toMatch(/77777777|opensesame/);
});

test("an output that is too large says so when it is read, and leaves the rest of the result", async () => {
  await api.stack.define("large", "{}", `const t = d.task("t", () => "x".repeat(2 ** 20)); return Array(40).fill(t);`);
  const result = await ran("large");
  expect(result.state).toBe("success");
  expect(() => result.output).toThrow("larger than the limit of 32 MiB");
});

test("a request stops reading runs' outputs once its answer is full", async () => {
  await api.stack.define("paged", "{}", `return d.task("t", () => "x".repeat(22 * 2 ** 20));`);
  await api.stack.finished(await api.stack.trigger("paged", { runId: "r" }));
  using opened = vi.spyOn(api.stack.engine.keyring, "openValue");
  const fields = Array.from({ length: 12 }, (_, index) => `o${index}: output { encoded }`);
  const { errors } = await api.post(`{ run(dagId: "paged", runId: "r") { ${fields.join(" ")} } }`);
  expect(errors?.[0]?.message).toContain("over the limit of 64 MiB");
  expect(opened.mock.calls.filter(([data]) => data.length > 2 ** 20).length).toBeLessThan(fields.length);
});
