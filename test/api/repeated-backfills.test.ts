import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  api = await Served.start();
});
afterAll(() => api[Symbol.asyncDispose]());

const march = { start: "2025-03-01", end: "2025-03-02", rerun: true };
const daily = (id, task) => api.stack.define(id, `{ schedule: "@daily" }`, task);
const stored = (dagId) => api.stack.engine.prisma.backfill.count({ where: { dagId } });

test("requests that are the same share one backfill while it is under way", async () => {
  await daily("held", `d.task("a", { queue: "unserved" }, () => {});`);
  const start = (more) => api.client.startBackfill("held", { ...march, ...more });
  const [one, two] = await Promise.all([start(), start()]);
  expect(two.id).toBe(one.id);
  expect((await start({ end: "2025-03-03" })).id).not.toBe(one.id);
  await one.cancel();
  expect((await start()).id).not.toBe(one.id);
});

test("a call that repeats one whose answer was lost starts nothing, though the backfill has ended", async () => {
  await daily("quick", `d.task("a");`);
  const send = fetch;
  const losing = vi.spyOn(globalThis, "fetch").mockImplementationOnce(async (...request) => {
    await (await send(...request)).text();
    throw new Error("socket hang up");
  });
  onTestFinished(() => losing.mockRestore());
  await expect(api.client.startBackfill("quick", march)).rejects.toMatchObject({ code: "UNREACHABLE" });
  const ended = () => api.stack.engine.prisma.backfill.count({ where: { dagId: "quick", endedAt: { not: null } } });
  await api.seen("backfills", ended, Boolean);

  await api.client.startBackfill("quick", march);
  expect(await stored("quick")).toBe(1);
  await api.client.startBackfill("quick", march);
  expect(await stored("quick")).toBe(2);
});

test("a request id names one backfill", async () => {
  await daily("named", `d.task("a");`);
  const start = (more) => api.client.startBackfill("named", { ...march, requestId: "march", ...more });
  const first = await start();
  await first.wait();
  expect((await start()).id).toBe(first.id);
  await expect(start({ rerun: false })).rejects.toMatchObject({ code: "CONFLICT" });
  await expect(start({ requestId: "" })).rejects.toMatchObject({ code: "INVALID" });
});

test("a request that joined a backfill still names it once that has ended", async () => {
  await daily("joined", `d.task("a", { queue: "unserved" }, () => {});`);
  const start = (requestId) => api.client.startBackfill("joined", { ...march, requestId });
  const first = await start("first");
  expect((await start("second")).id).toBe(first.id);
  await first.cancel();
  expect([(await start("first")).id, (await start("second")).id]).toEqual([first.id, first.id]);
  expect(await stored("joined")).toBe(1);
});
