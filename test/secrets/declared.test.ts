import { inspect } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Served } from "../api/served.ts";

let api: Served;
const VALUE = { json: true, encoded: true, masked: true } as const;

// With one slot, every task is given the runner that the one before it used.
beforeAll(async () => {
  api = await Served.start({ worker: { concurrency: 1 } });
});
afterAll(() => api[Symbol.asyncDispose]());

async function ran(dagId: string, params = {}) {
  const handle = await api.client.trigger(dagId, { params });
  const { tasks } = await handle.wait();
  const { runId } = handle;
  const { run } = await api.client.query({ run: { __args: { dagId, runId }, params: VALUE } });
  const { key } = await api.stack.engine.prisma.dagRun.findFirstOrThrow({ where: { dagId, runId } });
  const outputs = Object.fromEntries(tasks.map(({ taskId, output }) => [taskId, output]));
  return { key, runId, params: run.params, outputs };
}

async function storedRows(runKey: string) {
  const { prisma } = api.stack.engine;
  const where = { runKey };
  const rows = [
    prisma.dagRun.findMany({ where: { key: runKey } }),
    prisma.value.findMany({ where }),
    prisma.taskInstance.findMany({ where }),
    prisma.attempt.findMany({ where }),
  ];
  return inspect(await Promise.all(rows), { depth: null, maxStringLength: null });
}

test("what one run hides is not hidden in the next run on the same runner", async () => {
  await api.stack.define(
    "hides",
    "{ params: z.object({ password: z.string() }) }",
    `const pass = zonda.defineOperator({ kind: "pass", run: () => {} });
     d.task("argument", pass({ api_key: "argued" }));
     d.task("pid", async (ctx) => ({ pid: process.pid, access_token: "returned", mine: await ctx.secret("declared") }));`,
  );
  await api.stack.define(
    "bystander",
    "{}",
    `d.task("work", () => {
       console.log("given argued returned declared");
       return { pid: process.pid, note: "given argued returned declared" };
     });`,
  );
  const first = await ran("hides", { password: "given" });
  expect(first.outputs["pid"]).toMatchObject({ access_token: "***", mine: "***" });
  const second = await ran("bystander");
  expect(second.outputs["work"]).toEqual({ pid: first.outputs["pid"].pid, note: "given argued returned declared" });
  expect(await api.stack.log(second.key, "work")).toBe("given argued returned declared\n");
  expect(await storedRows(second.key)).toContain("given argued returned declared");
});

test("a param that is declared secret is hidden under any name, also once its DAG has changed", async () => {
  await api.stack.define(
    "declares",
    `{ params: z.object({
         stripe: z.string().meta({ secret: true }).nullable(),
         pin: z.number().meta({ secret: true }),
         fallback: z.string().meta({ secret: true }).default(["from", "default"].join("-")),
         banks: z.array(z.object({ name: z.string(), iban: z.string().meta({ secret: true }) })),
       }) }`,
    `d.task("use", ({ params }) => {
       console.log(params.stripe, params.fallback, params.banks[0].iban);
       return [params.stripe.length, params.pin + 1, "for " + params.stripe];
     });`,
  );
  const run = await ran("declares", { stripe: "made-up-key", pin: 12, banks: [{ name: "A", iban: "made-up-iban" }] });
  const hidden = { stripe: "***", pin: "***", banks: [{ name: "A", iban: "***" }] };
  expect(run.params).toMatchObject({ json: hidden, masked: true });
  expect(run.outputs["use"]).toEqual([11, 13, "for ***"]);
  expect(await api.stack.log(run.key, "use")).toBe("*** *** ***\n");
  expect(await storedRows(run.key)).not.toMatch(/made-up|from-default/);
  expect(inspect(await api.stack.engine.prisma.dagVersion.findMany(), { depth: null })).not.toContain("from-default");

  await api.stack.define("declares", "{}", `d.task("use", () => {});`);
  const __args = { dagId: "declares", runId: run.runId };
  await api.client.mutate({ clear: { __args, __typename: true } });
  expect((await api.client.query({ run: { __args, params: VALUE } })).run.params.json).toEqual(hidden);
});

test("a param that is declared plain is shown, wherever it goes, and its neighbour is not", async () => {
  await api.stack.define(
    "plain",
    `{ params: z.object({
         token_symbol: z.string().meta({ secret: false }),
         api_token: z.string().meta({ secret: false }).default("shown-default"),
         password: z.string(),
       }) }`,
    `const echo = zonda.defineOperator({ kind: "echo", run: (args) => args });
     d.task("echo", echo({ token_symbol: d.params.token_symbol, api_token: d.params.api_token, p: d.params.password }));`,
  );
  const run = await ran("plain", { token_symbol: "USDC", password: "hunter2" });
  const shown = { token_symbol: "USDC", api_token: "shown-default", p: "***" };
  expect(run.params.json).toEqual({ token_symbol: "USDC", password: "***" });
  expect(run.params.encoded).not.toContain("Declared");
  expect(run.outputs["echo"]).toEqual(shown);
  expect(await storedRows(run.key)).toContain(JSON.stringify(shown));
});

test("a task declares a value secret or plain, but can't make a known secret plain", async () => {
  await api.stack.define(
    "values",
    "{ params: z.object({ password: z.string() }) }",
    `const login = d.task("login", async (ctx) => {
       const session = await ctx.secret({ id: ["made", "up", "session"].join("-"), pin: 4711 });
       console.log(session.id);
       return { session, access_token: await ctx.plain("a-public-one"), copy: await ctx.plain(ctx.params.password) };
     });
     d.task("next", { input: login.output.session, isolation: "fresh" }, ({ input }) => console.log(input.id, input.id.length));`,
  );
  const run = await ran("values", { password: "hunter2" });
  expect(run.outputs["login"]).toEqual({
    session: { id: "***", pin: "***" },
    access_token: "a-public-one",
    copy: "***",
  });
  expect([await api.stack.log(run.key, "login"), await api.stack.log(run.key, "next")]).toEqual(["***\n", "*** 15\n"]);
  expect(await storedRows(run.key)).not.toContain("made-up");
});

test("an answer is shown as its form declares, however short its secret", async () => {
  await api.stack.define(
    "answers",
    "{}",
    `const form = z.object({ code: z.string().meta({ secret: true }), token: z.string().meta({ secret: false }) });
     const ask = d.task("ask", zonda.approval({ prompt: "Which?", form }));
     d.task("use", { input: ask.output }, ({ input }) => Number(input.code) + 1);`,
  );
  const runKey = await api.stack.trigger("answers", { runId: "r" });
  await api.stack.reaches(runKey, "ask", "waiting");
  const __args = { dagId: "answers", runId: "r", taskId: "ask" };
  const token = "a-currency-with-a-long-name";
  await api.client.mutate({ approve: { __args: { ...__args, answer: { code: "041", token } }, state: true } });
  expect((await api.stack.finished(runKey)).tasks.use?.output).toBe(42);
  const { taskInstance } = await api.client.query({
    taskInstance: { __args, output: VALUE, approval: { decision: { answer: VALUE } } },
  });
  const shown = { json: { code: "***", token }, masked: true };
  expect(taskInstance).toMatchObject({ output: shown, approval: { decision: { answer: shown } } });
  expect(await storedRows(runKey)).not.toContain('"041"');
});

test("a Connection that one file has read hides no word of another file's", async () => {
  const admin = api.connect({ url: api.url, token: "admin-token" });
  await admin.connections.set("local", "postgres://postgres:postgres@localhost/x");
  await api.stack.define("reads", "{}", `d.task("pid", (ctx) => ctx.connection("local").then(() => process.pid));`);
  await api.stack.define("beside", "{}", `d.task("work", () => [process.pid, "postgres"]);`);
  const { outputs } = await ran("reads");
  expect((await ran("beside")).outputs["work"]).toEqual([outputs["pid"], "postgres"]);
});

test("a mask that was typed into does not replace a secret Variable", async () => {
  const { variables } = api.connect({ url: api.url, token: "admin-token" });
  await variables.set("pay_token", "made-up");
  for (const typed of ["***2", "2***"]) await expect(variables.set("pay_token", typed)).rejects.toThrow("was not set");
  expect(JSON.stringify(await variables.reveal("pay_token"))).toContain("made-up");
});

test("a param that another DAG declares secret is not shown by the task that triggers it", async () => {
  const params = "{ params: z.object({ iban: z.string().meta({ secret: true }) }) }";
  await api.stack.define("payout", params, `d.task("pay", () => {});`);
  await api.stack.define("caller", "{}", `d.task("go", zonda.triggerDag("payout", { params: { iban: "made-up" } }));`);
  const rows = await storedRows((await ran("caller")).key);
  expect(rows).toContain('{"dag":"payout","paramNames":["iban"]}');
  expect(rows).not.toContain("made-up");
});
