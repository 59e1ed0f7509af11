// What the recorded rows don't reach: time, marks, cancels, new versions and cost.
import type { Manifest, TaskSpec } from "@zonda/core/dags";
import { type Execution, Graph } from "@zonda/core/planner";
import { UNMAPPED, type WaitingContext, whyInstanceWaits } from "@zonda/core/runs";
import { expect, test } from "vitest";
import { recordedRows } from "./rows.ts";
import { comparable, manifestOf, type RecordedRules, type RecordedTask, Replay } from "./rules/replay.ts";

const task = (id: string, upstream: string[] = [], more: Partial<RecordedTask> = {}): RecordedTask => ({
  id,
  upstream,
  ...more,
});
const named = (id: string) => (calls: Execution[]) => calls.find(({ taskId }) => taskId === id);

function replayWith(tasks: RecordedTask[], own: Partial<TaskSpec>, ofDag: Partial<Manifest> = {}): Replay {
  const manifest = manifestOf(tasks);
  return new Replay(tasks, { ...manifest, ...ofDag, tasks: manifest.tasks.map((spec) => ({ ...spec, ...own })) });
}

const cluster = [
  task("up", [], { role: "setup" }),
  task("job", ["up"]),
  task("down", ["up", "job"], { role: "teardown" }),
];
const copies = [
  task("list", [], { length: 2 }),
  task("g", ["list"], { group: true, over: ["list"] }),
  task("a", ["list"], { mappedBy: "g", does: ["success", "failed"] }),
  task("b", ["a"], { mappedBy: "g" }),
  task("end", ["b"]),
];

test("a run's time-out skips all that is unfinished, teardowns too, and fails the run", () => {
  const replay = replayWith(cluster, {}, { timeoutMs: 1_000 });
  replay.step(named("up"));
  replay.now = new Date(replay.now.getTime() + 1_000);
  replay.send({ type: "due" });
  expect(replay.ends()).toEqual({ run: "failed", tasks: { up: ["success"], job: ["skipped"], down: ["skipped"] } });
});

test("a cancelled run still tears down", () => {
  const replay = new Replay(cluster);
  replay.step(named("up"));
  replay.send({ type: "end", state: "cancelled", by: "test" });
  expect(replay.play()).toEqual({
    run: "cancelled",
    tasks: { up: ["success"], job: ["cancelled"], down: ["success"] },
  });
});

test("back-off is whole seconds, from the grown delay to under twice that, and no more than its maximum", () => {
  const backoff = { factor: 2, maxMs: 60_000 };
  const replay = replayWith([task("a", [], { does: ["failed"] })], { retries: 9, retryDelayMs: 9_500, backoff });
  const instance = { taskId: "a", mapIndex: UNMAPPED };
  for (const [least, most] of [
    [10, 19],
    [19, 37],
    [38, 60],
    [60, 60],
  ] as const) {
    replay.step(named("a"));
    const dueAt = replay.snapshot.instance(instance)!.dueAt!;
    const seconds = (dueAt.getTime() - replay.now.getTime()) / 1_000;
    expect([seconds % 1, seconds >= least, seconds <= most]).toEqual([0, true, true]);
    replay.now = dueAt;
    replay.send({ type: "due", instance });
  }
});

test("each element that succeeds updates the assets, though another fails", () => {
  const tasks = [task("m", [], { over: [], length: 3, does: ["success", "failed", "success"] })];
  const replay = replayWith(tasks, { outlets: ["s3://x"] });
  const updates = Array.from({ length: 4 }, () => replay.step(named("m"))?.assetUpdates.length);
  expect(updates).toEqual([0, 1, 0, 1]);
});

test("a mark on one copy revives what follows it, inside the group and outside", () => {
  const replay = new Replay(copies);
  expect(replay.play()).toMatchObject({ run: "failed", tasks: { b: ["success", "upstream_failed"] } });
  replay.send({ type: "mark", instance: { taskId: "a", mapIndex: 1 }, state: "success", by: "test" });
  expect(replay.play()).toMatchObject({ run: "success", tasks: { b: ["success", "success"], end: ["success"] } });
});

test("a clear of a mapped group reaches what follows its tasks", () => {
  const replay = new Replay(copies);
  replay.play();
  replay.clear("g", true);
  expect(replay.ends().tasks).toEqual({ list: ["success"], a: ["pending"], b: ["pending"], end: ["pending"] });
  expect(replay.play(undefined, true).run).toBe("success");
});

test("it says what a task waits for, also in a mapped group or for its dates", () => {
  const replay = new Replay([...copies, task("old", [], { isOutsideDates: true })]);
  const why = (taskId: string, mapIndex = UNMAPPED) => {
    const { snapshot } = replay;
    const { graph, run } = snapshot;
    const context = { graph, run, instance: snapshot.instance.bind(snapshot), lost: { inRun: [] } };
    return whyInstanceWaits(context as unknown as WaitingContext, snapshot.instance({ taskId, mapIndex })!)?.message;
  };
  expect(why("a")).toMatch(/waits for .*g.*list/);
  replay.step(named("list"));
  replay.step(named("g"));
  expect(why("b", 1)).toMatch(/waits for "?a\[1\]/);
  expect(why("end")).toMatch(/waits for "?g\b/);
  expect(why("old")).toMatch(/outside its dates/);
});

test("an element that ends changes no row of the tasks below", () => {
  const below = Array.from({ length: 50 }, (_, index) => task(`t${index}`, ["m"]));
  const replay = new Replay([task("m", [], { over: [], length: 50 }), ...below]);
  replay.step(named("m"));
  expect(replay.step(named("m"))?.instances.map(({ taskId }) => taskId)).toEqual(["m", "m"]);
});

const rows = recordedRows<RecordedRules>("rules.jsonl");

test("a run ends the same if it moves to a like version at every step", () => {
  for (const row of rows) {
    const { seed, tasks } = row;
    const [moved, graph] = [new Replay(tasks), new Graph(manifestOf(tasks))];
    for (let version = 0; moved.step(([first]) => first); version++) {
      moved.snapshot = moved.snapshot.under(graph);
      moved.send({ type: "adopt", versionId: `v${version}` });
    }
    expect(comparable(moved.ends(), row), `seed ${seed}`).toEqual(comparable(row.ends, row));
  }
});

test("every run ends after a cancel, a mark or a clear at any point", () => {
  for (const { seed, tasks } of rows) {
    for (const what of ["cancel", "success", "failed", "skipped", "clear"] as const) {
      const replay = new Replay(tasks);
      for (let step = 0; step < seed % 6; step++) replay.step(([first]) => first);
      const instances = [...replay.snapshot.instances.values()].filter(({ removed }) => !removed);
      const instance = instances[seed % instances.length];
      if (what === "cancel") replay.send({ type: "end", state: "cancelled", by: "test" });
      else if (what === "clear") replay.clear(instance.taskId, seed % 2 === 0);
      else replay.send({ type: "mark", instance, state: what, by: "test" });
      expect(["success", "failed", "cancelled"], `${what} in seed ${seed}`).toContain(replay.play().run);
    }
  }
});
