import { inspect } from "node:util";
import { connectionTester } from "@zonda/cli/connection-test/tester";
import { parseConnection } from "@zonda/core/connection";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Client, decode } from "zonda/client";
import { Served } from "../api/served.ts";
import { webServer } from "../operators/web-server.ts";

let api: Served;
let admin: Client;
let operator: Client;
const FORBIDDEN = { code: "FORBIDDEN" };

beforeAll(async () => {
  api = await Served.start();
  [admin, operator] = [api.connect({ url: api.url, token: "admin-token" }), api.client];
});
afterAll(() => api[Symbol.asyncDispose]());

const exportedConnection = async (id: string) => JSON.parse(await admin.connections.export())[id];

describe("Variables", () => {
  test("are set, paged, followed and deleted", async () => {
    const set = () => operator.variables.set("page_b", "2", { description: "Two" });
    await api.seen(
      "variables",
      () => operator.variables.list(),
      ({ length }) => length === 1,
      set,
    );
    await operator.variables.set("page_a", "1");
    expect(await operator.variables.set("page_b", "3")).toEqual({
      key: "page_b",
      value: "3",
      masked: false,
      description: "Two",
    });
    const page = { __args: { search: "PAGE", first: 1 }, totalCount: true, nodes: { key: true } } as const;
    expect(await operator.query({ variables: page })).toEqual({
      variables: { totalCount: 2, nodes: [{ key: "page_a" }] },
    });
    await operator.variables.delete("page_a");
    await expect(operator.variables.get("page_a")).rejects.toMatchObject({ code: "NOT_FOUND" });
    await expect(operator.variables.set("a\0b", "")).rejects.toMatchObject({ code: "INVALID" });
    await expect(operator.variables.set("big", "x".repeat(2 ** 20 + 1))).rejects.toThrow("the limit of 1 MiB");
  });

  test("that hold a secret are for admins, and what is read can be written back", async () => {
    const config = '{"host": "a.test",  "auth": {"password": "hunter2"}, "id": 9007199254740993}';
    await expect(operator.variables.set("api_key", "hunter2")).rejects.toMatchObject(FORBIDDEN);
    await expect(operator.variables.import(JSON.stringify({ config }))).rejects.toMatchObject(FORBIDDEN);
    expect(await admin.variables.set("api_key", "hunter2")).toMatchObject({ value: "***", masked: true });
    const { value } = await admin.variables.set("config", config);
    expect(value).toBe(config.replace("hunter2", "***"));

    const moved = value.replace("a.test", "b.test");
    await expect(operator.variables.set("config", moved)).rejects.toMatchObject(FORBIDDEN);
    await expect(operator.variables.delete("api_key")).rejects.toMatchObject(FORBIDDEN);
    await expect(operator.variables.export()).rejects.toMatchObject(FORBIDDEN);
    await admin.variables.set("config", moved);
    await admin.variables.set("api_key", "***");
    expect(JSON.parse(await admin.variables.export())).toMatchObject({
      api_key: "hunter2",
      config: config.replace("a.test", "b.test"),
    });
  });

  test("are imported all or not at all, and overwritten only when that is asked for", async () => {
    await operator.variables.import('{"same": 1, "other": 1}');
    const file = '{"new": 1, "same": 1, "other": 2}';
    await expect(operator.variables.import(file)).rejects.toThrow('it would change "other".');
    await expect(operator.variables.import(`{"new": 1, "big": "${"x".repeat(2 ** 20 + 1)}"}`)).rejects.toThrow(
      '"big" is larger',
    );
    expect(await operator.variables.import(file, { overwrite: true })).toEqual({
      added: ["new"],
      replaced: ["other"],
      unchanged: ["same"],
    });
  });
});

describe("Connections", () => {
  test("keep their secrets through an update, and show none", async () => {
    const { extra, ...shown } = await admin.connections.set(
      "db",
      "postgres://etl:hunter2@a.test/app?sslmode=require&token=hunter3",
    );
    expect([shown, extra]).toMatchObject([
      { host: "a.test", hasPassword: true },
      { sslmode: "require", token: "***" },
    ]);
    await admin.connections.set("db", { host: "b.test", schema: null, extra: { ...extra, more: 1 } });
    await operator.connections.set("db", { login: "other", description: "Main" });
    expect(await exportedConnection("db")).toEqual({
      conn_type: "postgres",
      host: "b.test",
      login: "other",
      password: "hunter2",
      extra: '{"sslmode":"require","token":"hunter3","more":1}',
      description: "Main",
    });
    await admin.connections.set("db", "mysql://c.test");
    expect(await exportedConnection("db")).toEqual({
      conn_type: "mysql",
      host: "c.test",
      password: "hunter2",
      description: "Main",
    });
  });

  test("are an operator's to change, unless that sets, removes, redirects or guesses at a secret", async () => {
    await admin.connections.set("guarded", "http://me:hunter2@a.test");
    const changes = [
      { host: "b.test" },
      { port: 1 },
      { type: "smtp" },
      { extra: { host: "b.test" } },
      "http://me@b.test",
    ];
    for (const change of [...changes, { password: null }, { password: "hunter2" }]) {
      await expect(operator.connections.set("guarded", change)).rejects.toMatchObject(FORBIDDEN);
    }
    await expect(operator.connections.delete("guarded")).rejects.toMatchObject(FORBIDDEN);
    await expect(operator.connections.export()).rejects.toMatchObject(FORBIDDEN);
    await expect(operator.connections.set("open", "http://a.test?api_key=abc")).rejects.toMatchObject(FORBIDDEN);
    await operator.connections.set("open", "http://a.test");
    expect(await operator.connections.set("open", { host: "b.test" })).toMatchObject({ host: "b.test" });
    await operator.connections.delete("open");
  });

  test("are tested through the driver that tasks use, under a time limit", async () => {
    const site = await webServer((response, { url, headers: { authorization = "" } }) => {
      if (url === "/silent") return;
      const given = atob(authorization.replace("Basic ", ""));
      response.writeHead(given === "me:hunter2" ? 200 : 401).end(`Who is ${given}?`);
    });
    const place = `127.0.0.1:${site.port}`;

    await admin.connections.set("site", `http://me:hunter2@${place}`);
    expect(await operator.connections.test("site")).toEqual({ ok: true, message: "It works." });
    await admin.connections.set("site", { password: "hunter9" });
    expect(await operator.connections.test("site")).toEqual({
      ok: false,
      message: expect.stringMatching(/401.*Who is \*\*\*\?/s),
    });
    await expect(operator.connections.test("none")).rejects.toMatchObject({ code: "NOT_FOUND" });
    const silent = await connectionTester(process.env, 500)("c", parseConnection("c", `http://${place}/silent`));
    expect(silent).toEqual({ ok: false, message: "There was no answer within 500ms." });
  });
});

test("no table holds a secret in the clear, and the audit log names what was set", async () => {
  await admin.variables.set("at_rest", "hunter2", { description: "hunter2" });
  await admin.connections.import("at_rest=http://hunter2:hunter2@hunter2.test");
  const { prisma } = api.stack.engine;
  const tables = await Promise.all([
    prisma.variable.findMany(),
    prisma.connection.findMany(),
    prisma.auditEntry.findMany(),
  ]);
  expect(inspect(tables, { depth: null, maxArrayLength: null })).not.toContain("hunter");
  expect(await api.audited("setVariable")).toContainEqual(expect.objectContaining({ key: "at_rest", outcome: "DONE" }));
});

test("outputs, XComs and params are masked when shown, in both forms, and rendered fields show while it runs", async () => {
  await admin.variables.set("shown_token", "hunter2");
  await api.stack.define(
    "shown",
    "{ params: z.object({ region: z.string(), dbPassword: z.string() }) }",
    `const first = d.task("first", async (ctx) => {
       const token = await ctx.variable("shown_token");
       await ctx.xcom.push("url", "/?t=" + token);
       return { token, at: new Date(0) };
     });
     d.map("each", { over: [1] }, ({ params }) => params.dbPassword);
     const hold = zonda.defineOperator({ kind: "hold", run: async (args) => { await gate("shown"); return args.token.length; } });
     d.task("held", hold({ token: first.output.token, note: zonda.text\`is \${first.output.token}\` }));`,
  );
  const run = await operator.trigger("shown", { params: { region: "eu", dbPassword: "typed-in" } });
  const __args = { dagId: "shown", runId: run.runId };
  await expect
    .poll(
      async () =>
        (
          await operator.query({
            taskInstance: { __args: { ...__args, taskId: "held" }, attempts: { state: true, rendered: true } },
          })
        ).taskInstance,
      { timeout: 60_000 },
    )
    .toEqual({ attempts: [{ state: "running", rendered: { token: "***", note: "is ***" } }] });
  await api.stack.open("shown");

  const { tasks } = await run.wait();
  expect([tasks[0]?.output, tasks.at(-1)?.output]).toEqual([{ token: "***", at: new Date(0) }, "hunter2".length]);
  expect([tasks[0]?.masked, tasks.at(-1)?.masked]).toEqual([true, undefined]);
  const value = { json: true, encoded: true, masked: true } as const;
  const { run: shown } = await operator.query({
    run: { __args, params: value, taskInstances: { nodes: { output: value, xcoms: { value } } } },
  });
  expect(JSON.stringify(shown)).not.toMatch(/hunter2|typed-in/);
  expect(shown.params).toMatchObject({ json: { region: "eu", dbPassword: "***" }, masked: true });
  const [first, each] = shown.taskInstances.nodes;
  expect([first?.xcoms[0]?.value.json, decode(each?.output?.encoded ?? "")]).toEqual(["/?t=***", ["***"]]);
});

test("an answer and a backfill's params are stored encrypted, and shown with only their secrets hidden", async () => {
  const fields = 'z.object({ region: z.string().default(""), password: z.string().default("") })';
  await api.stack.define(
    "sealed",
    `{ schedule: "@daily", paused: true, params: ${fields} }`,
    `const ask = d.task("ask", zonda.approval({ prompt: "Which?", form: ${fields} }));
     d.task("use", { input: ask.output }, ({ input, params }) => [input.password.length, params.password.length]);`,
  );
  const params = { region: "eu", password: "typed-param" };
  const backfill = await operator.startBackfill("sealed", { start: "2025-03-01", end: "2025-03-01", params });
  const { prisma } = api.stack.engine;
  const findRun = () => prisma.dagRun.findFirst({ where: { dagId: "sealed" } });
  await expect.poll(findRun).not.toBeNull();
  const { key, runId } = (await findRun())!;
  await api.stack.reaches(key, "ask", "waiting");
  const ask = { dagId: "sealed", runId, taskId: "ask" };
  await operator.mutate({
    approve: { __args: { ...ask, answer: { region: "us", password: "typed-answer" } }, state: true },
  });
  expect((await api.stack.finished(key)).tasks.use?.output).toEqual([12, 11]);

  const value = { json: true, masked: true } as const;
  const hidden = (region: string) => ({ json: { region, password: "***" }, masked: true });
  expect(
    await operator.query({
      backfill: { __args: { id: backfill.id }, params: value },
      taskInstance: { __args: ask, run: { params: value }, output: value, approval: { decision: { answer: value } } },
    }),
  ).toEqual({
    backfill: { params: hidden("eu") },
    taskInstance: {
      run: { params: hidden("eu") },
      output: hidden("us"),
      approval: { decision: { answer: hidden("us") } },
    },
  });
  const rows = [findRun(), prisma.backfill.findMany(), prisma.taskInstance.findMany(), prisma.auditEntry.findMany()];
  expect(inspect(await Promise.all(rows), { depth: null, maxArrayLength: null })).not.toContain("typed-");
});
