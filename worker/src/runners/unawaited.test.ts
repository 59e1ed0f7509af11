import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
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

beforeAll(() => Promise.all([database, web].map((server) => once(server.listen(0, "127.0.0.1"), "listening"))));
afterAll(async () => {
  await tasks[Symbol.asyncDispose]();
  database.close();
  web.close();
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

test("work that throws fails the task, as does a timer that is too far off", async () => {
  expect((await run(`sleep(20).then(() => { throw new Error("late") })`)).failure?.message).toContain("late");
  expect((await run("setTimeout(() => {}, 36e5)")).failure).toMatchObject({
    name: "WorkLeftBehind",
    source: { file: "a.ts", line: 5 },
  });
});

test("a cancel ends the wait, after the log has said what it is for", async () => {
  const abort = new AbortController();
  const { failure, log } = await run("setTimeout(() => {}, 2e5)", { signal: abort.signal, onLog: () => abort.abort() });
  expect(log).toMatch(/did not await: a timer \(a\.ts:5/);
  expect(failure?.message).toBe("It was stopped.");
});

test("what never ends, or has been called off, is not waited for", async () => {
  const top = `let tick = () => {}; const refresh = () => (tick(), setTimeout(refresh, 20)); refresh(); setTimeout(() => {}, 36e5);`;
  const code = `clearTimeout(setTimeout(() => {}, 36e5)); setTimeout(() => {}, 36e5).unref(); setInterval(() => {}, 10);
    sleep(36e5, 0, { ref: false }); AbortSignal.timeout(36e5);
    (await import("node:net")).connect(port, "127.0.0.1").write("log");
    await new Promise((resolve) => (tick = resolve));`;
  expect(await run(code, { top })).toMatchObject({ type: "success" });
});
