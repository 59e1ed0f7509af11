import { runLoop } from "@zonda/engine/loops";
import { shareProblems } from "@zonda/engine/telemetry";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import type { Loop } from "../../engine/src/loops/loop.ts";
import { periodicJob } from "../../engine/src/loops/periodic-job.ts";
import { Problems } from "../../engine/src/telemetry/problems.ts";
import { Served } from "../api/served.ts";

const served = await Served.start();
const { engine } = served.stack;
afterAll(() => served[Symbol.asyncDispose]());

async function probe(name: string) {
  const response = await fetch(`${served.url}/health/${name}`);
  return `${response.status} ${await response.text()}`.trim();
}

async function listed(token: string) {
  const response = await fetch(`${served.url}/health/problems`, { headers: { authorization: `Bearer ${token}` } });
  return (await response.json()).problems;
}

function watchLog() {
  const events: string[] = [];
  for (const level of ["error", "warn"] as const) {
    const spy = vi.spyOn(engine.log, level).mockImplementation(({ event = level }) => void events.push(event));
    onTestFinished(() => spy.mockRestore());
  }
  return events;
}

function start(loop: Loop, now = engine.now) {
  const stopping = new AbortController();
  const running = runLoop({ ...engine, now, timing: { ...engine.timing, leaseMs: 50 } }, loop, stopping.signal);
  onTestFinished(() => (stopping.abort(), running));
}

test("a loop that keeps failing is told of once, with its cause only for a token, and the server goes on serving", async () => {
  const events = watchLog();
  let failures = 0;
  let isBroken = true;
  start({
    name: "flaky",
    topics: [],
    async pass() {
      if (isBroken) throw new Error(`No /private/path, try ${++failures}`);
    },
  });
  await expect.poll(() => failures).toBeGreaterThan(3);
  const summary = 'The background loop "flaky" keeps failing.';
  expect(await Promise.all(["live", "serving", "ready"].map(probe))).toEqual(["200", "200", `503 ${summary}`]);
  expect(await listed("wrong")).toEqual([{ kind: "loop", summary }]);
  expect(await listed("viewer-token")).toMatchObject([{ summary, detail: "No /private/path, try 2" }]);
  const metrics = await fetch(`${served.url}/metrics`, { headers: { authorization: "Bearer viewer-token" } });
  expect(await metrics.text()).toContain('zonda_problems{kind="loop"} 1');

  isBroken = false;
  await expect.poll(() => probe("ready")).toBe("200");
  expect(events).toEqual(["warn", "problemBegan", "problemEnded"]);
});

test("a pass that does not end is a problem until it does", async () => {
  watchLog();
  let endPass: (() => void) | undefined;
  start({
    name: "slow",
    topics: [],
    pass: async () => (endPass ? undefined : new Promise((resolve) => (endPass = resolve))),
  });
  await expect.poll(() => probe("ready")).toBe('503 The background loop "slow" is stuck.');
  endPass?.();
  await expect.poll(() => probe("ready")).toBe("200");
});

test("a periodic job that always fails after its first batch keeps failing", async () => {
  watchLog();
  let isBroken = true;
  async function* begin() {
    yield;
    if (isBroken) throw new Error("The second batch failed.");
  }
  const fast = () => new Date(performance.now() * 100);
  start(periodicJob("hourly", fast, { everyMs: 3_600_000, betweenBatchesMs: 0, begin }), fast);
  await expect.poll(() => probe("ready")).toBe('503 The background loop "hourly" keeps failing.');
  isBroken = false;
  await expect.poll(() => probe("ready")).toBe("200");
});

test("another process's problem is listed for a token until that process stops, and leaves this one ready", async () => {
  watchLog();
  const problems = new Problems(engine.log);
  const problem = { kind: "log", summary: "No log.", detail: "At all." } as const;
  {
    await using _sharing = shareProblems({ ...engine, problems }, "worker");
    problems.begin("log", problem);
    await expect
      .poll(() => listed("viewer-token"))
      .toMatchObject([{ ...problem, processName: expect.stringMatching(/^worker on /) }]);
    expect([await listed("wrong"), await probe("ready")]).toEqual([[], "200"]);
  }
  expect(await listed("viewer-token")).toEqual([]);
});
