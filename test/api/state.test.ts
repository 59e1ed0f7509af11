import { afterAll, beforeAll, expect, test } from "vitest";
import { clean } from "../../engine/src/retention/clean.ts";
import { Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start();
});
afterAll(() => api[Symbol.asyncDispose]());

test("state is listed and reset by key and by name, and outlives its runs", async () => {
  await api.stack.define(
    "sync",
    `{ params: z.object({ id: z.string() }), perKey: { by: "id" } }`,
    `d.task("a", async ({ state, key }) => { await state.set("cursor", key); await state.set("at", new Date(5)); });`,
  );
  for (const id of ["x", "y", "z"]) await api.stack.run("sync", { runId: id, params: { id } });
  expect(await clean(api.stack.engine, { before: new Date(Date.now() + 60_000) })).toMatchObject({ runs: 2 });
  const { state } = api.client;
  expect(await state.list("sync", { key: "x", name: "at" })).toEqual([
    { key: "x", name: "at", value: new Date(5), masked: false, runId: "x", taskId: "a", updatedAt: expect.any(Date) },
  ]);
  await expect(state.reset("sync")).rejects.toThrow("keeps its state by key");
  await expect(state.reset("sync", { key: "x", allKeys: true })).rejects.toThrow("not both");
  await expect(state.reset("none")).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect(await state.reset("sync", { key: "x" })).toBe(2);
  expect(await state.reset("sync", { allKeys: true, name: "at" })).toBe(2);
  expect((await state.list("sync")).map(({ key, name }) => `${key} ${name}`)).toEqual(["y cursor", "z cursor"]);
  expect(await api.audited("resetState")).toContainEqual({ dagId: "sync", allKeys: true, name: "at", outcome: "DONE" });
});

test("a secret in state is sealed, shown masked, and masked in the runs that read it", async () => {
  await api.stack.define(
    "secret",
    "{}",
    `d.task("a", async ({ state, secret, runId }) => {
       if (runId === "second") return void console.log(await state.get("login"), (await state.get("refresh_token")).length);
       await state.set("login", { user: "ada", word: await secret("hunter2hunter2") });
       await state.set("refresh_token", "swordfish99");
       return "swordfish99";
     });
     d.task("named", async ({ state, secret }) => state.set(await secret("opensesame"), 1));`,
  );
  expect((await api.stack.run("secret")).tasks.named?.error).toContain("can't hold a secret");
  expect(JSON.stringify(await api.stack.engine.prisma.state.findMany())).not.toMatch(/hunter2|swordfish/);
  expect(JSON.stringify(await api.stack.engine.prisma.value.findMany())).not.toContain("swordfish");
  expect(await api.client.state.list("secret")).toMatchObject([
    { key: null, value: { user: "ada", word: "***" }, masked: true },
    { name: "refresh_token", value: "***", masked: true },
  ]);
  const second = await api.stack.trigger("secret", { runId: "second" });
  await api.stack.finished(second);
  expect(await api.stack.log(second, "a")).toBe("{ user: 'ada', word: '***' } 11\n");
});
