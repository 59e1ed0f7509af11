import { expect, test } from "vitest";
import { type Manifest, MANIFEST_FORMAT, type TaskSpec } from "../dags/manifest.ts";
import type { Wait } from "../dags/wait.ts";
import type { Outcome } from "../runs/execution.ts";
import { type Changes, Graph, newRun, plan, type RunEvent, RunSnapshot } from "./index.ts";

const A = { taskId: "a", mapIndex: -1 };
const handle = "[0]";
const IN_A_MINUTE = new Date(60_000).toISOString();
const TRIGGER: Wait = { type: "deferred", handle, hasTrigger: true, resumeAt: IN_A_MINUTE };

function task(id: string, given: Partial<TaskSpec> = {}): TaskSpec {
  const usual = { kind: "code", retries: 0, retryDelayMs: 0, queue: "default", priority: 0, upstream: [] };
  return { id, work: { type: "code" }, triggerRule: "all_success", isolation: "reuse", ...usual, ...given };
}

/** A run whose task "a" has just ended its first call in that wait. */
function waitingRun(wait: Wait, tasks = [task("a")]) {
  const limits = { maxActiveRuns: 1, maxActiveTasks: 1 };
  const manifest: Manifest = {
    format: MANIFEST_FORMAT,
    dagId: "d",
    tags: [],
    timezone: "UTC",
    queue: "default",
    groups: [],
    tasks,
    ...limits,
  };
  let now = new Date(0);
  const snapshot = new RunSnapshot(
    new Graph(manifest),
    newRun({ key: "k", dagId: "d", versionId: "v", dueAt: now, intervalEnd: now }),
  );
  const send = (...events: RunEvent[]): Changes => {
    const changes = plan(snapshot, events, now);
    snapshot.apply(changes);
    return changes;
  };
  const executionOf = (taskId = "a") => [...snapshot.executions.values()].find((each) => each.taskId === taskId);
  const idOf = (taskId?: string) => ({ executionId: executionOf(taskId)?.id ?? "none", worker: "w" });
  const run = {
    send,
    executionOf,
    a: () => snapshot.instance(A),
    demand: () => snapshot.run.demand,
    claim: (taskId?: string) => send({ type: "claim", ...idOf(taskId) }),
    report: (outcome: Outcome, taskId?: string) => send({ type: "report", ...idOf(taskId), report: { outcome } }),
    lose: () => send({ type: "lost", ...idOf() }),
    admit: () => send({ type: "admit", laneId: snapshot.run.demand?.lanes[0]?.id ?? "", count: 1 }),
    passMinute() {
      now = new Date(IN_A_MINUTE);
      return send({ type: "due", instance: A });
    },
  };
  send({ type: "adopt", versionId: "v" }, { type: "start" });
  if (snapshot.run.demand) run.admit();
  while (!executionOf()) {
    run.claim(tasks[0]?.id);
    run.report({ type: "success" }, tasks[0]?.id);
  }
  run.claim();
  run.report({ type: "waiting", wait });
  return run;
}

test("a body that waits gives up its place, and goes on in the same attempt when there is room", () => {
  const wait: Wait = { type: "deferred", handle, resumeAt: IN_A_MINUTE };
  const run = waitingRun(wait, [task("a"), task("b")]);
  expect([run.a()?.state, run.executionOf(), run.executionOf("b")?.call]).toEqual(["waiting", undefined, "body"]);
  run.passMinute();
  expect(run.a()?.state).toBe("scheduled");
  run.claim("b");
  run.report({ type: "success" }, "b");
  expect(run.executionOf()).toMatchObject({ call: "body", attempt: 1, payload: { wait } });
  expect(run.claim()).toMatchObject({
    forgotten: [],
    attempts: [{ number: 1, state: "running", startedAt: new Date(0) }],
  });
  run.report({ type: "success" });
  expect(run.a()).toMatchObject({ state: "success", attempt: 1, wait: null });
});

test("it goes on under its pool, and one that starts over loses its XComs", () => {
  const run = waitingRun({ type: "deferred", handle, startsOver: true }, [
    task("a", { pool: { name: "p", slots: 2 } }),
  ]);
  expect([run.executionOf(), run.demand()?.lanes[0]?.count]).toEqual([undefined, 1]);
  run.admit();
  expect(run.executionOf()).toMatchObject({ pool: "p", slots: 2, attempt: 1 });
  expect(run.claim().forgotten).toEqual([A]);
});

test("a trigger outlives any number of workers, but a resumed body that is lost is a failed attempt", () => {
  const run = waitingRun(TRIGGER, [task("a", { retries: 1 })]);
  for (let lost = 0; lost < 10; lost++) {
    run.claim();
    run.lose();
  }
  expect(run.executionOf()).toMatchObject({ call: "check", slots: 0, worker: null, payload: { wait: TRIGGER } });
  run.claim();
  run.report({ type: "waiting", wait: { type: "deferred", handle: "[1]" } });
  run.claim();
  run.lose();
  expect(run.a()).toMatchObject({ state: "up_for_retry", attempt: 1, wait: null, deadline: null });
  run.passMinute();
  expect(run.executionOf()).toMatchObject({ attempt: 2, payload: null });
});

test("a trigger's time-out does not cut short the retries of a task that it fails", () => {
  for (const retryDelayMs of [1_000, 300_000]) {
    const run = waitingRun(TRIGGER, [task("a", { retries: 1, retryDelayMs })]);
    run.claim();
    run.report({ type: "failure", failure: { name: "TaskFailedEvent", message: "It failed." } });
    expect(run.a()).toMatchObject({ state: "up_for_retry", dueAt: new Date(retryDelayMs), deadline: null });
  }
});

test("at its time-out a trigger is stopped, and only then is the body called", () => {
  const run = waitingRun(TRIGGER);
  run.claim();
  run.passMinute();
  expect(run.executionOf()).toMatchObject({ call: "check", stopping: true });
  run.report({ type: "waiting", wait: { type: "deferred", handle: "[1]" } });
  expect(run.executionOf()).toMatchObject({ call: "body", attempt: 1, payload: { wait: TRIGGER } });
});

test("a cancel or a clear closes an attempt that was about to go on", () => {
  const cancelled = waitingRun({ type: "deferred", handle }).send({ type: "end", state: "cancelled", by: "me" });
  expect(cancelled.attempts).toMatchObject([{ number: 1, state: "cancelled" }]);
  const run = waitingRun({ type: "deferred", handle });
  expect(run.send({ type: "clear", instances: [A] }).attempts).toMatchObject([{ number: 1, state: "cancelled" }]);
  expect(run.executionOf()).toMatchObject({ attempt: 2, payload: null });
});

test("neither a new version nor a cleared upstream task makes it start again", () => {
  const wait: Wait = { type: "deferred", handle };
  const run = waitingRun(wait, [task("up"), task("a", { upstream: [{ from: "up" }] })]);
  run.send({ type: "clear", instances: [{ taskId: "up", mapIndex: -1 }] });
  run.send({ type: "adopt", versionId: "v2" });
  if (run.executionOf("up")) {
    run.claim("up");
    run.report({ type: "success" }, "up");
  }
  expect(run.executionOf()).toMatchObject({ call: "body", attempt: 1, payload: { wait } });
});

test.each([
  { approved: true, resumesIfRejected: false, state: "queued" },
  { approved: false, resumesIfRejected: true, state: "queued" },
  { approved: false, resumesIfRejected: false, state: "skipped" },
])("a decision goes to the body that asked: %j", ({ approved, resumesIfRejected, state }) => {
  const run = waitingRun({ type: "approval", prompt: "Go?", handle, resumesIfRejected });
  expect(run.a()).toMatchObject({ state: "waiting", dueAt: null });
  const decision = { approved, by: "me", at: IN_A_MINUTE };
  run.send({ type: "decide", instance: A, decision });
  expect(run.a()).toMatchObject({ state, wait: { decision } });
});
