import { expect, test } from "vitest";
import { RunStore } from "./run-store.ts";

const instance = (taskId, state, attempt = 1) => ({ taskId, state, attempt });
const run = (state, ...counts) => ({
  state,
  elementCounts: counts.map(([taskId, each, count]) => ({ taskId, state: each, count })),
});

function following() {
  const store = new RunStore();
  return (update) => {
    store.apply({ taskInstances: [], removed: [], progress: [], run: run("running"), ...update });
    return store.snapshot();
  };
}

test("shows nothing until the last page of a change has come", () => {
  const tell = following();
  expect(tell({ taskInstances: [instance("a", "success")], run: null })).toBeUndefined();
  expect([...tell({ taskInstances: [instance("b", "running")] }).statuses.keys()]).toEqual(["a", "b"]);
});

test("follows a clear, which forgets instances and counts, and leaves earlier snapshots alone", () => {
  const tell = following();
  const ended = tell({
    taskInstances: [instance("a", "failed"), instance("old", "success")],
    run: run("failed", ["a", "failed", 2]),
  });
  const cleared = tell({ taskInstances: [instance("a", "pending")], removed: [{ taskId: "old" }], run: run("queued") });
  expect(cleared.run.state).toBe("queued");
  expect([...cleared.statuses].map(([id, { state, counts }]) => [id, state, counts])).toEqual([
    ["a", "pending", undefined],
  ]);
  expect(ended.statuses.get("a")).toMatchObject({ state: "failed", counts: { failed: 2 } });
});

test("keeps progress for as long as its attempt runs", () => {
  const tell = following();
  const progress = [{ taskId: "a", attempt: 1, done: 3, total: 4 }];
  const progressAfter = (update) => tell(update).statuses.get("a").progress;
  expect(progressAfter({ taskInstances: [instance("a", "running")], progress })).toEqual({ done: 3, total: 4 });
  expect(progressAfter({ taskInstances: [instance("a", "running")] })).toEqual({ done: 3, total: 4 });
  expect(progressAfter({ taskInstances: [instance("a", "running", 2)], progress })).toBeUndefined();
});

test("gives a task in a mapped group the state of its elements", () => {
  const { statuses } = following()({ run: run("running", ["g.t", "success", 5], ["g.t", "running", 2]) });
  expect(statuses.get("g.t")).toMatchObject({ state: "running", counts: { success: 5, running: 2 } });
});

test("raises a task's revision only when it, or an element, may have changed", () => {
  const tell = following();
  const update = { run: run("running", ["done", "success", 2], ["busy", "running", 2]) };
  const before = tell({ ...update, taskInstances: [instance("a", "success"), instance("done", "success")] }).statuses;
  const after = tell(update).statuses;
  expect(["a", "done", "busy"].filter((id) => after.get(id).revision > before.get(id).revision)).toEqual(["busy"]);
});
