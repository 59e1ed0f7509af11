import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { topics } from "@zonda/engine/bus";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { bareSocket } from "./bare-socket.ts";
import { all, Served, upTo } from "./served.ts";

let api: Served;
beforeAll(async () => {
  // So long that only a hint can wake a subscription.
  api = await Served.start({ timing: { sweepMs: 600_000 } });
  await api.stack.define(
    "gated",
    `{ params: z.object({ gate: z.string() }) }`,
    `d.chain(d.task("a", async ({ params, progress, signal }) => {
      console.log("before");
      progress(1, 4);
      await gate(params.gate, signal);
      console.log("after");
    }), d.task("b", () => console.log("b")));`,
  );
  await api.stack.define("wide", "{}", `for (let n = 0; n < 1200; n++) d.task("t" + n);`);
});
afterAll(() => api[Symbol.asyncDispose]());

const trigger = (runId) => api.stack.trigger("gated", { runId, params: { gate: runId } });

async function* updates(field, __args, selection) {
  for await (const update of api.client.subscribe({ [field]: { __args, ...selection } })) yield update[field];
}

const runUpdates = (args) =>
  updates("runUpdates", args, {
    run: { state: true, revision: true },
    taskInstances: { taskId: true, state: true, revision: true },
    removed: { taskId: true, mapIndex: true },
    progress: { taskId: true, mapIndex: true, attempt: true, done: true, total: true },
  });

const picture = (seen) =>
  Object.fromEntries(seen.flatMap((one) => one.taskInstances).map((row) => [row.taskId, row.state]));

describe("a run", () => {
  test("comes as a snapshot, then changes and progress, and ends with every final state", async () => {
    await trigger("live");
    const stream = runUpdates({ dagId: "gated", runId: "live" });
    const early = await upTo(stream, ({ progress }) => progress.length > 0);
    expect(early[0].taskInstances).toHaveLength(2);
    expect(picture(early)).toEqual({ a: "running", b: "pending" });
    expect(early.at(-1).progress).toEqual([{ taskId: "a", mapIndex: null, attempt: 1, done: 1, total: 4 }]);

    await api.stack.open("live");
    const late = await all(stream);
    expect(late.at(-1).run.state).toBe("success");
    expect(picture(late)).toEqual({ a: "success", b: "success" });
    expect(late.flatMap(({ progress }) => progress)).toEqual([]);

    const { revision } = early.at(-1).run;
    const resumed = await all(runUpdates({ dagId: "gated", runId: "live", after: String(revision) }));
    expect(resumed.map((one) => picture([one]))).toEqual([{ a: "success", b: "success" }]);
    expect(await all(runUpdates({ dagId: "gated", runId: "live", after: late.at(-1).cursor }))).toEqual([]);
  });

  test("that is large comes in pages, and resumes between two of them", async () => {
    await api.stack.run("wide", { runId: "paged" });
    const pages = await all(runUpdates({ dagId: "wide", runId: "paged" }));
    expect(pages.map(({ run, taskInstances }) => [run?.state, taskInstances.length])).toEqual([
      [undefined, 500],
      [undefined, 500],
      ["success", 200],
    ]);
    expect(Object.keys(picture(pages))).toHaveLength(1200);
    expect(await all(runUpdates({ dagId: "wide", runId: "paged", after: pages[0].cursor }))).toEqual(pages.slice(1));
  });

  test("is followed past its end if asked, and tells of removed instances", async () => {
    await api.stack.open("stay");
    const runKey = await trigger("stay");
    const stream = runUpdates({ dagId: "gated", runId: "stay", stay: true });
    await upTo(stream, ({ run }) => run?.state === "success");

    await api.stack.define("shorter", "{}", `d.task("a");`);
    const { versionId } = await api.stack.engine.prisma.dag.findUnique({ where: { id: "shorter" } });
    await api.stack.engine.runs.submit(runKey, { type: "adopt", versionId });
    const { removed, taskInstances } = (await stream.next()).value;
    expect(removed).toEqual([{ taskId: "b", mapIndex: null }]);
    expect(taskInstances.map(({ taskId }) => taskId)).not.toContain("b");
    await stream.return();
  });

  test.each(["nonsense", "999999"])("refuses the cursor %s", async (after) => {
    await expect(all(runUpdates({ dagId: "wide", runId: "paged", after }))).rejects.toMatchObject({ code: "INVALID" });
  });

  test("also comes as server-sent events", async () => {
    const response = await fetch(`${api.url}/graphql`, {
      method: "POST",
      headers: {
        authorization: "Bearer viewer-token",
        "content-type": "application/json",
        accept: "text/event-stream",
      },
      body: JSON.stringify({ query: `subscription { runUpdates(dagId: "wide", runId: "paged") { run { state } } }` }),
    });
    expect(await response.text()).toMatch(/"state":"success"[^]*event: complete/);
  });
});

describe("the list of runs", () => {
  const list = (args) =>
    updates("runListUpdates", args, { snapshot: true, runs: { runId: true, state: true }, left: true });

  test("begins with the latest, and tells of runs that enter and leave its filter", async () => {
    for (const runId of ["old", "new"]) await trigger(runId);
    const stream = list({ filter: { dagId: "gated", states: ["running"] }, latest: 1 });
    expect((await stream.next()).value).toMatchObject({ snapshot: true, runs: [{ runId: "new" }] });

    await api.stack.run("wide");
    const key = await trigger("newest");
    expect((await stream.next()).value).toMatchObject({ snapshot: false, runs: [{ runId: "newest" }], left: [] });
    await api.client.run("gated", "newest").cancel();
    expect((await stream.next()).value).toMatchObject({ runs: [], left: [key] });
    await stream.return();
    for (const runId of ["old", "new"]) await api.client.run("gated", runId).cancel();
  });

  test("resumes from any cursor with nothing missed or repeated", async () => {
    await api.stack.define("quick", "{}", `d.task("a");`);
    const filter = { dagId: "quick" };
    const first = async (after) => {
      for await (const update of list({ filter, after })) return update;
    };
    const start = await first();
    for (let n = 0; n < 210; n++) await api.stack.trigger("quick", { runId: `r${n}` });
    const one = await first(start.cursor);
    await api.stack.trigger("quick", { runId: "r210" });
    const two = await first(one.cursor);
    const three = await first(two.cursor);
    expect([one, two, three].map(({ runs }) => runs.length)).toEqual([200, 10, 1]);
    expect([one, two, three].flatMap(({ runs }) => runs)).toEqual(
      Array.from({ length: 211 }, (_, n) => ({ runId: `r${n}`, state: "success" })),
    );
  });
});

describe("a log", () => {
  test("is followed from before its attempt begins until it is over", async () => {
    await trigger("logged");
    const run = api.client.run("gated", "logged");
    const [a, b] = [
      run.logs({ taskId: "a", follow: true }),
      updates("logUpdates", { dagId: "gated", runId: "logged", taskId: "b" }, { text: true, finished: true }),
    ];
    expect((await a.next()).value).toBe("before\n");
    expect((await b.next()).value).toMatchObject({ text: "", finished: false });
    await api.stack.open("logged");
    expect((await all(a)).join("")).toBe("after\n");
    const rest = await all(b);
    expect([rest.map(({ text }) => text).join(""), rest.at(-1).finished]).toEqual(["b\n", true]);
  });

  test("of a cancelled attempt lasts until its code has stopped, and that of a task that never ran just ends", async () => {
    await api.stack.reaches(await trigger("cut"), "a", "running");
    const run = api.client.run("gated", "cut");
    const log = run.logs({ taskId: "a", follow: true });
    await log.next();
    await run.cancel();
    expect((await all(log)).join("")).toContain("after\n");
    expect(await all(run.logs({ taskId: "b", follow: true }))).toEqual([]);
  });
});

test("a change to DAGs or load errors is announced, and a deploy that changes nothing is not", async () => {
  const stream = updates("changes", { subjects: ["dags"] }, {});
  const cursors = [(await stream.next()).value.cursor];
  for (const files of [{ "bad.ts": "const = 1" }, { "shorter.ts": null }, { "bad.ts": null }]) {
    await api.stack.deploy({});
    await api.stack.deploy(files);
    cursors.push((await stream.next()).value.cursor);
  }
  expect(new Set(cursors).size).toBe(4);
  await stream.return();
});

test("one subscription names just the subjects that changed, also while it was away", async () => {
  const stream = updates("changes", { subjects: ["pools", "dags"] }, { changed: true });
  const { cursor, changed } = (await stream.next()).value;
  await stream.return();
  await api.client.setPool("db", 1);
  const resumed = updates("changes", { subjects: ["pools", "dags"], after: cursor }, { changed: true });
  expect([changed, (await resumed.next()).value.changed]).toEqual([["dags", "pools"], ["pools"]]);
  await resumed.return();
});

describe("the server", () => {
  async function subscribed(query, url = api.url) {
    const socket = await bareSocket(url, "viewer-token");
    socket.send(JSON.stringify({ type: "subscribe", id: "1", payload: { query } }));
    return socket;
  }

  test("reads nothing more for a client that has stopped reading", async () => {
    await api.stack.define(
      "loud",
      "{}",
      `d.task("a", () => { for (let i = 0; i < 4; i++) console.log("x".repeat(2 ** 20)); });`,
    );
    await api.stack.run("loud", { runId: "r" });
    // Far more than the buffers of a socket hold.
    const copies = Array.from({ length: 20 }, (_, n) => `t${n}: text`);
    const reads = vi.spyOn(api.stack.engine.prisma, "$queryRaw");
    onTestFinished(() => reads.mockRestore());
    const pagesRead = () => reads.mock.calls.filter(([parts]) => parts.join?.().includes("string_agg(text")).length;

    const socket = await subscribed(
      `subscription { logUpdates(dagId: "loud", runId: "r", taskId: "a") { offset ${copies.join()} } }`,
    );
    socket.pause();
    const pages = await all(api.client.run("loud", "r").logs({ taskId: "a" }));
    await all(api.client.run("loud", "r").logs({ taskId: "a" }));
    expect(pagesRead() - 2 * pages.length).toBeLessThan(pages.length);

    const offsets = [];
    socket.on("message", (data) => offsets.push(JSON.parse(data).payload?.data.logUpdates.offset)).resume();
    await expect.poll(() => offsets).toContain(pages.join("").length);
  });

  test.each(["completes", "drops its connection"])("lets go of a subscription whose client %s", async (how) => {
    const { bus } = api.stack.engine;
    const wakeUps = vi.spyOn(bus, "wakeUps");
    onTestFinished(() => wakeUps.mockRestore());
    const socket = await subscribed("subscription { changes { cursor } }");
    await once(socket, "message");
    if (how === "completes") socket.send(JSON.stringify({ type: "complete", id: "1" }));
    else socket.terminate();
    const [, signal] = wakeUps.mock.calls.find(([wanted]) => wanted.includes(topics.dags));
    await expect.poll(() => signal.aborted).toBe(true);
  });

  test("has stopped reading by the time that it has closed", async () => {
    const { prisma } = api.stack.engine;
    const server = await api.addServer();
    const socket = await subscribed("subscription { changes(subjects: [pools]) { cursor } }", server.url);
    await once(socket, "message");
    const [events, gate] = [[], new EventEmitter()];
    const read = prisma.$queryRaw.bind(prisma);
    const reads = vi.spyOn(prisma, "$queryRaw").mockImplementation(async (parts, ...values) => {
      if (!String(parts[0]).includes("AS digest")) return read(parts, ...values);
      gate.emit("reading");
      await once(socket, "close");
      const rows = await read(parts, ...values);
      await setTimeout(50);
      events.push("read");
      return rows;
    });
    const reading = once(gate, "reading");
    api.stack.engine.bus.announce(topics.admission);
    await reading;
    await server.close();
    events.push("closed");
    reads.mockRestore();
    expect(events).toEqual(["read", "closed"]);
  });

  test("lets go of server-sent events that nobody reads any more", async () => {
    const wakeUps = vi.spyOn(api.stack.engine.bus, "wakeUps");
    onTestFinished(() => wakeUps.mockRestore());
    const { body } = await fetch(`${api.url}/graphql?query=subscription{changes{cursor}}`, {
      headers: { authorization: "Bearer viewer-token", accept: "text/event-stream" },
    });
    for await (const text of body.pipeThrough(new TextDecoderStream())) if (text.includes("cursor")) break;
    await expect.poll(() => wakeUps.mock.calls[0][1].aborted).toBe(true);
  });
});
