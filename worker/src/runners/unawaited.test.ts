import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { LIMITS } from "@zonda/core/limits";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Tasks } from "../fixtures/tasks.ts";

/** Longer than a runner lingers for what is closing. */
const SLOW_MS = 400;
const stored: string[] = [];
const store = (row: string, then: () => void) => setTimeout(() => (stored.push(row), then()), SLOW_MS);
const database = createServer((socket) =>
  socket
    .on("error", () => {})
    .on("data", (row) => String(row) === "log" || store(String(row), () => socket.write("ok"))),
);
const silent = createServer((socket) => socket.on("error", () => {}).resume());
const web = createHttpServer((request, response) => store(request.url, () => response.end()));

/** Like a driver's pool, it keeps its connection and a timer for ever. */
const POOL = `
  let socket, last = Promise.resolve();
  const keepHouse = () => setTimeout(keepHouse, 1000);
  exports.insert = (port, row) => {
    if (!socket) socket = require("net").connect(port, "127.0.0.1").on("data", () => {}), keepHouse();
    return last = last.then(() => require("events").once((socket.write(row), socket), "data"));
  };
  exports.backOff = (ms) => new Promise((resolve) => setTimeout(resolve, ms));`;
const tasks = new Tasks({ "../node_modules/pool/index.js": POOL });
const run = (code: string, { top = "", ...options } = {}) =>
  tasks.run(`async (ctx) => {\n${code} }`, {
    top: `import { insert, backOff } from "pool"; const port = ${database.address().port}; ${top}`,
    ...options,
  });

const servers = [database, silent, web];
beforeAll(() => Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening"))));
afterAll(async () => {
  await tasks[Symbol.asyncDispose]();
  for (const server of servers) server.close();
});

test("queries and requests end before the task succeeds, and the pool's idle connection does not hold it", async () => {
  const result = await run(`["a", "b"].forEach(async (row) => {
    await insert(port, row);
    if (row === "b") await fetch("http://127.0.0.1:${web.address().port}/c"), console.log("done");
  })`);
  expect([result.type, stored.splice(0)]).toEqual(["success", ["a", "b", "/c"]]);
  expect(result.log).toContain("done\n");
});

test.each([
  `setTimeout(done, ${SLOW_MS})`,
  `sleep(${SLOW_MS}).then(done)`,
  `backOff(${SLOW_MS}).then(done)`,
  `(async () => { for (const end = Date.now() + ${SLOW_MS}; Date.now() < end; ) await (await import("node:fs/promises")).stat("."); })().then(done)`,
  `ctx.setVariable("a", 1).then(() => ctx.setVariable("b", 2)).then(done)`,
])("%s ends before the task does", async (code) => {
  const services = { writeVariable: () => new Promise((resolve) => setTimeout(resolve, SLOW_MS / 2)) };
  const result = await run(`const done = () => console.log("done"); ${code}`, { services });
  expect(result).toMatchObject({ type: "success", log: expect.stringContaining("done\n") });
});

test("work that throws fails the task", async () => {
  expect((await run(`sleep(20).then(() => { throw new Error("late") })`)).failure?.message).toContain("late");
});

test("a cancel ends the wait, after the log has said what it is for", async () => {
  const abort = new AbortController();
  const code = "for (let i = 1; i < 100; i++) setTimeout(() => {}, i * 2000)";
  const { failure, log } = await run(code, { signal: abort.signal, onLog: () => abort.abort() });
  expect(log).toMatch(/did not await: a timer \(a\.ts:5/);
  expect(failure?.message).toBe("It was stopped.");
});

test("a request with no answer holds the task for longer than a timer would", async () => {
  const abort = new AbortController();
  const code = `insert(port, "log"); setInterval(() => console.log("still held"), ${LIMITS.unawaitedTimerMs + 1000})`;
  const onLog = (text) => text.includes("still held") && abort.abort();
  const { failure, log } = await run(code, { signal: abort.signal, onLog });
  expect(log).toContain("did not await: an answer from 127.0.0.1");
  expect(failure?.message).toBe("It was stopped.");
});

test.each([
  ["await Promise.race([1, sleep(6e5)])", "a timer (a.ts:5"],
  ["const abort = new AbortController(); setTimeout(() => abort.abort(), 2e5)", "a timer (a.ts:5"],
])("%s does not fail the task, whose log names it", async (code, named) => {
  const log = expect.stringContaining(`does not wait for ${named}`);
  expect(await run(code)).toMatchObject({ type: "success", log });
});

test("a WebSocket that spoke last and a blocking read of Redis wait for no answer", async () => {
  const code = `await insert(port, "GET / HTTP/1.1\\r\\nUpgrade: websocket\\r\\n\\r\\n"); insert(port, "log");
    (await import("node:net")).connect(silentPort, "127.0.0.1").on("data", () => {}).write("*3\\r\\n$5\\r\\nbrpop\\r\\n")`;
  const result = await run(code, { top: `const silentPort = ${silent.address().port};` });
  expect(result).toMatchObject({ type: "success", log: "" });
});

test("what never ends, or has been called off, is not waited for", async () => {
  const top = `let tick = () => {}; const refresh = () => (tick(), setTimeout(refresh, 20)); refresh(); setTimeout(() => {}, 36e5); (async () => { for (;;) await sleep(20); })();`;
  const code = `clearTimeout(setTimeout(() => {}, 36e5)); setTimeout(() => {}, 36e5).unref(); setInterval(() => {}, 10);
    sleep(36e5, 0, { ref: false }); AbortSignal.timeout(36e5);
    (await import("node:net")).connect(port, "127.0.0.1").write("log");
    await new Promise((resolve) => (tick = resolve));`;
  expect(await run(code, { top })).toMatchObject({ type: "success", log: "" });
});
