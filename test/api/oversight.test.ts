import { afterAll, beforeAll, expect, test } from "vitest";
import { Served } from "./served.ts";

let api: Served;
beforeAll(async () => {
  // No sweep comes in time, so what is live here is live through its hints.
  api = await Served.start({ timing: { sweepMs: 600_000 } });
  await api.stack.define("held", `{ tags: ["sales", "daily"] }`, `d.task("work", () => gate("work"));`);
  await api.stack.define("other", `{ tags: ["sales"] }`, `d.task("work", () => {});`);
});
afterAll(() => api[Symbol.asyncDispose]());

async function workers(page = {}) {
  const nodes = { id: true, queues: true, concurrency: true, busy: true, alive: true };
  return (await api.client.query({ workers: { __args: page, nodes, pageInfo: { endCursor: true } } })).workers;
}

test("workers are listed page by page with their work, and hints tell as they start and stop", async () => {
  let second;
  const start = async () => (second = await api.stack.addWorker({ queues: ["gpu"], concurrency: 2 }));
  const both = await api.seen("workers", workers, ({ nodes }) => nodes.length === 2, start);
  const one = await workers({ first: 1 });
  expect([...one.nodes, ...(await workers({ after: one.pageInfo.endCursor })).nodes].map(({ id }) => id)).toEqual(
    both.nodes.map(({ id }) => id),
  );

  const isAlone = ({ nodes }) => nodes.length === 1;
  await api.seen("workers", workers, isAlone, () => second.stop());
  await api.stack.reaches(await api.stack.trigger("held"), "work", "running");
  expect((await workers()).nodes).toMatchObject([{ queues: ["default"], concurrency: 4, busy: 1, alive: true }]);
  await api.stack.open("work");
});

test("a worker whose lease has run out is not alive", async () => {
  const past = new Date(0);
  const data = { id: "gone", host: "gone", queues: [], concurrency: 1, keyIds: [], startedAt: past, leaseUntil: past };
  const { prisma } = api.stack.engine;
  // The reaper may delete it first.
  await expect
    .poll(async () => {
      await prisma.worker.createMany({ data, skipDuplicates: true });
      return (await workers()).nodes.find(({ id }) => id === "gone");
    })
    .toMatchObject({ alive: false, busy: 0 });
});

test("an admin reads the audit log newest first, searches it, and hears of new entries", async () => {
  const admin = api.connect({ url: api.url, token: "admin-token" });
  const read = async (__args) => {
    const nodes = { actor: true, action: true, outcome: true, details: true };
    return (await admin.query({ auditEntries: { __args, nodes, pageInfo: { endCursor: true } } })).auditEntries;
  };
  const hints = admin
    .subscribe({ changes: { __args: { subjects: ["audit"] }, changed: true } })
    [Symbol.asyncIterator]();
  await hints.next();
  await api.client.setPool("Warehouse", 3);
  await expect(admin.deletePool("nope")).rejects.toMatchObject({ code: "NOT_FOUND" });
  expect((await hints.next()).value.changes.changed).toEqual(["audit"]);

  const made = { actor: "otto", action: "setPool", outcome: "DONE", details: { name: "Warehouse", slots: 3 } };
  const newest = await read({ first: 1 });
  expect(newest.nodes).toEqual([
    { actor: "ada", action: "deletePool", outcome: "NOT_FOUND", details: { name: "nope" } },
  ]);
  expect((await read({ first: 1, after: newest.pageInfo.endCursor })).nodes).toEqual([made]);
  expect((await read({ search: "wareHOUSE" })).nodes).toEqual([made]);
  expect((await read({ search: "%" })).nodes).toEqual([]);
});

test("no lesser role reads the audit log, or hears of it", async () => {
  const forbidden = { errors: [{ extensions: { code: "FORBIDDEN" } }] };
  expect(await api.post("{ auditEntries { totalCount } }")).toMatchObject(forbidden);
  expect(await api.overWebSocket("subscription { changes(subjects: [audit]) { cursor } }")).toMatchObject(forbidden);
  const everything = async (token) =>
    (await api.overWebSocket("subscription { changes { changed } }", token)).data.changes.changed;
  expect(await everything("operator-token")).not.toContain("audit");
  expect(await everything("admin-token")).toContain("audit");
});

test("each tag is listed once", async () => {
  expect(await api.client.query({ dagTags: true })).toEqual({ dagTags: ["daily", "sales"] });
});

test("a version is read by its number, or else is the current one", async () => {
  await api.stack.define("other", `{ tags: ["sales"] }`, `d.task("more", () => {});`);
  const read = async (number) => {
    const __args = { dagId: "other", number };
    return (await api.client.query({ dagVersion: { __args, tasks: { id: true } } })).dagVersion.tasks;
  };
  expect([await read(1), await read(null)]).toEqual([[{ id: "work" }], [{ id: "more" }]]);
  await expect(read(3)).rejects.toMatchObject({ code: "NOT_FOUND", message: 'The DAG "other" has no version 3.' });
});
