import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runLoop } from "@zonda/engine/loops";
import { openDatabase } from "@zonda/prisma/database";
import { pino } from "pino";
import { afterAll, describe, expect, test, vi } from "vitest";
import { Bus } from "../../engine/src/bus/bus.ts";
import { redisRelay } from "../../engine/src/bus/redis-relay.ts";
import { sweep } from "../../engine/src/executions/sweep.ts";
import { ExecutionQueue } from "../../engine/src/queue/queue.ts";
import { startPostgres, startRedis } from "../support/servers.ts";
import { Stack } from "../support/stack.ts";
import { FaultyProxy } from "./proxy.ts";

const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
afterAll(() => Promise.all([postgres.stop(), redis.stop()]));

const quiet = pino({ level: "silent" });
const LEASE_MS = 6_000;
const timing = { leaseMs: LEASE_MS, sweepMs: LEASE_MS / 4 };
const job = (id) => ({ id, runKey: "run", queue: "jobs", priority: 0 });

async function proxiedDatabase() {
  return FaultyProxy.to(await postgres.createDatabase());
}

describe.concurrent("a connection", () => {
  test("that goes silent is ended, with its locks and the idle ones beside it", async () => {
    await using proxy = await proxiedDatabase();
    await using database = await openDatabase({ url: proxy.url });
    const [locker, listener] = await Promise.all([database.pool.connect(), database.pool.connect()]);
    await locker.query("SELECT pg_advisory_lock(1)");
    const heard = new Promise((resolve) => listener.once("error", resolve));
    proxy.break("silence");
    await expect(locker.query("SELECT 1")).rejects.toThrow("went silent");
    expect(String(await heard)).toContain("went silent");
    for (const client of [locker, listener]) client.release();
    await database.pool.query("SELECT pg_advisory_lock(1)");
  });

  test("that is slow, or waits for a lock, is left alone", async () => {
    await using database = await openDatabase({ url: await postgres.createDatabase() });
    const slow = () => database.pool.query("SELECT pg_advisory_xact_lock(1), pg_sleep(4)");
    expect((await Promise.all([slow(), slow()])).map(({ rowCount }) => rowCount)).toEqual([1, 1]);
  });

  test("to Redis that goes silent is replaced, even one that only listens", async () => {
    await using proxy = await FaultyProxy.to(redis.url);
    const open = (url) => Bus.open(redisRelay({ url, prefix: "silent" }, quiet), 600_000, quiet);
    const [listener, speaker] = await Promise.all([open(proxy.url), open(redis.url)]);
    const done = new AbortController();
    const looks = listener.wakeUps(["news"], done.signal);
    await looks.next();
    proxy.break("silence");
    // Coming back is itself a reason to look, so only a later look can be for the hint.
    await looks.next();
    const speaking = setInterval(() => speaker.announce("news"), 50);
    expect((await looks.next()).done).toBe(false);
    clearInterval(speaking);
    done.abort();
    await Promise.all([listener.close(), speaker.close()]);
  });
});

describe.concurrent("the queue", () => {
  test("sends after an outage that its first send met", async () => {
    await using proxy = await proxiedDatabase();
    await using database = await openDatabase({ url: proxy.url });
    const queue = await ExecutionQueue.open(database, LEASE_MS, quiet);
    await proxy.partition(() => queue.send([job("lost")]));
    const delivered = [];
    const consumer = await queue.consume("jobs", 1, async ({ executionId }) => void delivered.push(executionId));
    await queue.send([job("later")]);
    await expect.poll(() => delivered).toEqual(["later"]);
    await consumer.close();
    await queue.close();
  });

  test("pauses between its tries in an outage", async () => {
    await using proxy = await proxiedDatabase();
    await using database = await openDatabase({ url: proxy.url });
    const tries = vi.spyOn(database.pool, "connect");
    const queue = await ExecutionQueue.open(database, LEASE_MS, quiet);
    const consumer = await queue.consume("jobs", 1, async () => {});
    const began = performance.now();
    tries.mockClear();
    await proxy.partition(() => expect.poll(() => tries.mock.calls.length).toBeGreaterThan(40));
    expect(performance.now() - began).toBeGreaterThan(1_000);
    await consumer.close();
    await queue.close();
  });
});

describe.concurrent("a worker", () => {
  async function busy(databaseUrl, redisUrl) {
    const stack = await Stack.start({ databaseUrl, redisUrl, timing, worker: false });
    const worker = await stack.addWorker();
    await stack.define("busy", "{}", `d.task("a", ({ signal }) => gate("a", signal).then(() => "done"));`);
    const runKey = await stack.trigger("busy");
    await stack.reaches(runKey, "a", "running");
    return { stack, worker, runKey, [Symbol.asyncDispose]: () => stack[Symbol.asyncDispose]() };
  }

  test("keeps its task through an outage longer than its lease, and then delivers the result", async () => {
    await using proxy = await proxiedDatabase();
    await using at = await busy(proxy.url, redis.url);
    await proxy.partition(() => at.stack.open("a").then(() => sleep(LEASE_MS * 1.5)));
    expect((await at.stack.finished(at.runKey)).tasks.a).toMatchObject({
      state: "success",
      attempts: 1,
      output: "done",
    });
  });

  test("stops when told to, though the database is away", async () => {
    await using proxy = await proxiedDatabase();
    await using at = await busy(proxy.url, undefined);
    await proxy.partition(() => at.worker.stop());
    expect((await at.stack.finished(at.runKey)).tasks.a?.error).toContain("stopped or lost its connection");
  });

  test("that was given up spends no retry of the sensor whose check it stops", async () => {
    await using stack = await Stack.start({ databaseUrl: await postgres.createDatabase(), timing, loops: false });
    const check = `async ({ signal }) => {
      fs.appendFileSync(${JSON.stringify(join(stack.root, "checks"))}, "begun\\n");
      await gate("ready", signal);
      signal.throwIfAborted();
      return true;
    }`;
    await stack.define("sensing", "{}", `d.task("a", zonda.sensor({}, ${check}));`);
    const runKey = await stack.trigger("sensing");
    await expect.poll(() => stack.lines("checks")).toHaveLength(1);
    // With no reaper, the worker is the first to tell of the check.
    await stack.engine.prisma.worker.deleteMany();
    const stop = new AbortController();
    const sweeping = runLoop(stack.engine, sweep(stack.engine), stop.signal);
    await expect
      .poll(() => stack.lines("checks"))
      .toHaveLength(2)
      .finally(() => stop.abort());
    await sweeping;
    await stack.open("ready");
    expect((await stack.finished(runKey)).tasks.a).toMatchObject({ state: "success", attempts: 1 });
  });

  test("drains though Redis goes away meanwhile", async () => {
    await using proxy = await FaultyProxy.to(redis.url);
    await using at = await busy(await postgres.createDatabase(), proxy.url);
    const drained = at.worker.drain();
    await sleep(0);
    await proxy.partition(() => at.stack.open("a").then(() => drained));
    expect((await at.stack.picture(at.runKey)).state).toBe("success");
  });
});
