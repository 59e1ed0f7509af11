import { afterAll, beforeAll, expect, test } from "vitest";
import { Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start();
});
afterAll(() => api[Symbol.asyncDispose]());

test("the client sends an event, and lists it with the tasks that were given it", async () => {
  const { client, stack } = api;
  await stack.define(
    "order",
    "{ params: z.object({ id: z.number() }) }",
    `return d.task("paid", zonda.waitForEvent("order/paid", { key: zonda.text\`n\${d.params.id}\`, schema: z.bigint() }));`,
  );
  await client.sendEvent("order/paid", { key: "n7", data: "much", id: "first" });
  const sent = await client.sendEvent("order/paid", { key: "n7", data: 995n, id: "second" });
  expect(sent).toEqual({ name: "order/paid", key: "n7", id: "second", sentAt: expect.any(Date) });
  expect(await client.sendEvent("order/paid", { key: "n7", data: 995n, id: "second" })).toEqual(sent);
  expect(await client.sendEvent("order/paid")).toMatchObject({ key: null });

  const run = await client.trigger("order", { params: { id: 7 }, runId: "r" });
  expect((await run.wait()).output).toBe(995n);
  const task = { dagId: "order", runId: "r", taskId: "paid", mapIndex: null };
  expect(await client.events({ name: "order/paid", key: "n7" })).toMatchObject([
    { ...sent, data: 995n, sentBy: "otto", deliveries: [{ ...task, refusal: null }], deliveryCount: 1 },
    { id: "first", deliveries: [{ ...task, refusal: expect.stringContaining("expected bigint") }] },
  ]);
  expect(await api.audited("sendEvent")).toContainEqual({
    name: "order/paid",
    key: "n7",
    id: "first",
    outcome: "DONE",
  });
});

test.each([
  ["a b", {}, "INVALID", "An event's name is"],
  ["bad", { key: "" }, "INVALID", "An event's key is"],
  ["bad", { key: Number.NaN }, "INVALID", "An event's key is"],
  ["bad", { key: "k".repeat(201) }, "INVALID", "1 to 200 characters"],
  ["bad", { id: "a b" }, "INVALID", "An event's id is"],
  ["bad", { data: "x".repeat(2 ** 20) }, "TOO_LARGE", "over the limit of 1 MiB"],
  ["bad", { payload: 1 }, "INVALID", 'no option "payload"'],
])("a bad event is refused, and nothing is stored: %#", async (name, options, code, text) => {
  await expect(api.client.sendEvent(name, options)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(text),
  });
  expect(await api.client.events({ name })).toEqual([]);
});

test("secrets in an event reach the task, and are sealed and masked everywhere else", async () => {
  const { client, stack } = api;
  const data = { password: "by-its-name-123", pin: "by-the-schema-456" };
  await stack.define(
    "login",
    "{}",
    `const schema = z.object({ password: z.string(), pin: z.string().meta({ secret: true }) });
     const got = d.task("got", zonda.waitForEvent("login", { schema }));
     d.task("use", { input: got.output }, ({ input }) => { console.log(input.password, input.pin); return input.pin.length; });
     d.task("keyed", zonda.waitForEvent("login", { key: got.output.pin }));`,
  );
  await client.sendEvent("login", { data, id: "x" });
  const key = await stack.trigger("login");
  expect((await stack.finished(key)).tasks).toMatchObject({
    use: { output: data.pin.length },
    keyed: { error: expect.stringContaining("can't hold a secret") },
  });
  expect(await stack.log(key, "use")).toBe("*** ***\n");
  const { prisma } = stack.engine;
  const rows = await Promise.all(
    [prisma.event, prisma.eventWait, prisma.value, prisma.attempt].map((t) => t.findMany()),
  );
  expect(JSON.stringify(rows)).not.toMatch(/by-its-name|by-the-schema/);
  expect(await client.events({ name: "login" })).toMatchObject([{ data: { password: "***", pin: "***" } }]);
  expect(await client.sendEvent("login", { data, id: "x" })).toMatchObject({ id: "x" });
  const viewer = api.connect({ url: api.url, token: "viewer-token" });
  expect(await viewer.events({ name: "login" })).toMatchObject([{ id: "x", data: undefined }]);
});
