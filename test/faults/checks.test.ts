import { expect, test } from "vitest";
import { judge } from "./checks.ts";
import { attemptOf, instanceOf, runOf } from "./ledger.ts";
import { partsOf } from "./load/index.ts";

const load = partsOf();

/** The evidence of a trial in which each part did a little, and nothing went wrong. Times are in ms from 0. */
function soundTrial() {
  const trial = {
    starts: [],
    notices: [],
    runs: new Map(),
    instances: new Map(),
    attempts: new Map(),
    rounds: [],
    withoutRetries: load.flatMap((part) => part.withoutRetries ?? []),
    calmAt: 0,
    cluster: { start: new Date(0), folder: "/trial", servers: [], workers: [], freezes: [] },
    users: { requests: [], acknowledged: new Set(), errors: [], lists: [], followed: new Set(), instances: new Map() },

    run(name, state = "success", day = "2000-01-01") {
      const [dagId, runId] = name.split("/");
      const [startedAt, endedAt] = [new Date(trial.runs.size), new Date(trial.runs.size + 1)];
      trial.runs.set(name, { dagId, runId, state, logicalDate: new Date(day), startedAt, endedAt, code: 1 });
    },
    /** Adds the task's next attempt, which worker 7 runs for 10 ms. */
    attempt(name, at, { state = "success", saw } = {}) {
      const [dagId, runId, taskId] = name.split("/");
      if (!trial.runs.has(runOf({ dagId, runId }))) trial.run(runOf({ dagId, runId }));
      const id = { dagId, runId, taskId, index: -1, attempt: (trial.task(name)?.attempt ?? 0) + 1 };
      const times = { startedAt: new Date(at), endedAt: new Date(at + 10) };
      trial.attempts.set(attemptOf(id), { ...id, ...times, state, worker: "host-7-a", failure: null });
      trial.instances.set(instanceOf(id), { ...id, state, output: id.attempt });
      trial.starts.push({ ...id, saw, code: 1, pid: 8, worker: 7, at, aliveAt: at + 10, endedAt: at + 10 });
    },
    notice(taskId, notifier, at) {
      const id = { dagId: "notifiers", runId: "a", taskId, index: -1, attempt: 0 };
      trial.notices.push({ ...id, notifier, code: 1, worker: 7, at, endedAt: at + 10 });
    },
    request(action, name, more) {
      const [dagId, runId] = name.split("/");
      trial.users.requests.push({ action, dagId, runId, sentAt: 100, acknowledgedAt: 110, ...more });
    },
    task: (name) => trial.instances.get(`${name}[-1]`),
    start: (taskId) => trial.starts.findLast((start) => start.taskId === taskId),
  };

  trial.attempt("probe/first/worker1", 0);
  trial.attempt("probe/last/worker1", 1_000);

  trial.attempt("clears/a/kept", 0);
  trial.attempt("clears/a/cleared", 20);
  trial.attempt("clears/a/reader", 40, { saw: 1 });
  trial.request("clear", "clears/a", { tasks: ["cleared", "reader"] });
  trial.attempt("clears/a/cleared", 120);
  trial.attempt("clears/a/reader", 140, { saw: 2 });

  trial.attempt("marks/a/marked", 90);
  trial.request("mark", "marks/a", { tasks: ["marked"], detail: "success" });
  trial.attempt("marks/a/follower", 120);

  trial.request("backfill", "backfills/", { detail: "2000-01-01 2000-01-02" });
  trial.run("backfills/a", "success", "2000-01-01");
  trial.run("backfills/b", "success", "2000-01-02");

  trial.attempt("producer/a/produce", 0);
  trial.attempt("producer/b/produce", 0, { state: "failed" });
  trial.attempt("consumer/a/consume", 20, { saw: ["a"] });
  trial.request("updateAsset", "importer/upload0");
  trial.attempt("importer/a/import", 120, { saw: ["upload0"] });

  trial.attempt("events/a/ship", 0, { saw: "event0" });

  trial.run("notifiers/a", "failed");
  trial.attempt("notifiers/a/retried", 0, { state: "failed" });
  trial.attempt("notifiers/a/retried", 20);
  trial.attempt("notifiers/a/doomed", 0, { state: "failed" });
  trial.notice("retried", "onRetry", 20);
  trial.notice("retried", "onSuccess", 40);
  trial.notice("doomed", "onFailure", 20);
  trial.notice("", "onFailure", 40);

  trial.run("teardowns/a", "cancelled");
  trial.attempt("teardowns/a/setup", 0);
  trial.attempt("teardowns/a/between", 95, { state: "cancelled" });
  trial.request("cancel", "teardowns/a");
  trial.attempt("teardowns/a/teardown", 120);

  trial.attempt("key_share/a0/keyed_share", 0);
  trial.attempt("key_share/a2/keyed_share", 20);
  trial.request("given", "key_share/a1", { detail: "a0" });

  trial.attempt("only_active/a/only_active", 0, { state: "failed" });
  trial.attempt("only_active/a/only_active", 500);
  return trial;
}

function brokenBy(doctor) {
  const trial = soundTrial();
  doctor(trial);
  return [...judge(trial, load)].filter(([, breaches]) => breaches.length > 0).map(([name]) => name);
}

/** The attempt that was given up goes on beside its retry, while these processes are frozen. */
const runsOnWith = (frozen) => (trial) => {
  Object.assign(
    trial.starts.find(({ taskId }) => taskId === "only_active"),
    { aliveAt: 600, endedAt: undefined },
  );
  trial.cluster.freezes = frozen.map((pid) => ({ pid, from: 5, to: 590 }));
};

const failsWith = (message) => (trial) => {
  trial.attempts.get("producer/b/produce[-1] attempt 1").failure = { name: "Error", message };
};

test.for([
  ["nothing", () => {}],
  ["a body that runs on after its whole machine was frozen", runsOnWith([7, 8])],
  ["a full disk that is named", failsWith("ENOSPC in /trial/worker1-tmp")],
  [
    "a notifier that is repeated after its worker was given up",
    (trial) => {
      trial.notice("", "onFailure", 900);
      trial.attempts.get("probe/last/worker1[-1] attempt 1").worker = "host-7-b";
    },
  ],
  [
    "a clear that had no answer and was carried out",
    (trial) => {
      trial.request("clear", "clears/a", { tasks: ["cleared", "reader"], acknowledgedAt: undefined });
      trial.attempt("clears/a/cleared", 220);
      trial.attempt("clears/a/reader", 240, { saw: 3 });
    },
  ],
])("the checks allow %s", ([, doctor]) => {
  expect(brokenBy(doctor)).toEqual([]);
});

test.for([
  ["a lost clear", "an acknowledged clear", (trial) => (trial.users.requests[0].sentAt = 200)],
  ["a clear that left what is below", "no result of what was cleared", (trial) => (trial.start("reader").saw = 1)],
  ["a doubled clear", "again after a success", (trial) => trial.attempt("clears/a/reader", 300, { saw: 2 })],
  ["a clear that reached too far", "again after a success", (trial) => trial.attempt("clears/a/kept", 300)],
  [
    "a burst past a rate",
    "a pool's rate",
    (trial) => [0, 1, 2, 3, 4].forEach((n) => trial.attempt(`rated/r${n}/rated`, n * 300)),
  ],
  ["a lost mark", "an acknowledged mark", (trial) => (trial.task("marks/a/marked").state = "failed")],
  [
    "a retry after a mark",
    "an acknowledged mark",
    (trial) => (trial.attempts.get("marks/a/marked[-1] attempt 1").startedAt = new Date(200)),
  ],
  [
    "a task that ran below a skip",
    "an acknowledged mark",
    (trial) => (trial.users.requests[1].detail = trial.task("marks/a/marked").state = "skipped"),
  ],
  ["a date that a backfill lost", "a backfill runs", (trial) => trial.runs.delete("backfills/b")],
  ["a date that a backfill doubled", "a backfill runs", (trial) => trial.run("backfills/c")],
  ["a date outside a backfill", "a backfill runs", (trial) => trial.run("backfills/c", "success", "2000-01-03")],
  ["a lost update", "update of an asset", (trial) => trial.attempt("producer/c/produce", 0)],
  ["a doubled update", "update of an asset", (trial) => trial.attempt("consumer/b/consume", 0, { saw: ["a"] })],
  ["an update by a failure", "update of an asset", (trial) => trial.start("consume").saw.push("b")],
  ["a lost upload", "update through the API", (trial) => trial.request("updateAsset", "importer/upload1")],
  ["a doubled upload", "update through the API", (trial) => trial.start("import").saw.push("upload0")],
  ["a doubled event", "no event ends two", (trial) => trial.attempt("events/b/ship", 0, { saw: "event0" })],
  ["a wait that ended with no event", "no event ends two", (trial) => delete trial.start("ship").saw],
  [
    "a doubled delivery",
    "a delivery makes one run",
    (trial) => ["a", "b"].map((runId) => trial.attempt(`webhooks/${runId}/delivered`, 0, { saw: "1" })),
  ],
  ["a lost notifier", "no notifier is lost", (trial) => trial.notices.pop()],
  ["a notifier that was cut short for good", "no notifier is lost", (trial) => delete trial.notices[0].endedAt],
  ["a doubled notifier", "a notifier is repeated", (trial) => trial.notice("", "onFailure", 900)],
  ["a notifier with no cause", "a notifier is repeated", (trial) => trial.notice("", "onSuccess", 900)],
  ["a lost teardown", "is torn down", (trial) => (trial.task("teardowns/a/teardown").state = "cancelled")],
  ["a teardown with no setup", "is torn down", (trial) => (trial.task("teardowns/a/setup").state = "failed")],
  ["a task before its setup", "only between", (trial) => (trial.start("between").at = 5)],
  ["a task beside its teardown", "only between", (trial) => (trial.start("between").aliveAt = 125)],
  ["a lost cancel", "an acknowledged cancel", (trial) => (trial.runs.get("teardowns/a").state = "success")],
  ["a lost body beside its retry", "a limit of one", runsOnWith([])],
  ["the same though its worker was frozen", "a limit of one", runsOnWith([7])],
  ["the same though its runner was frozen", "a limit of one", runsOnWith([8])],
  ["two bodies of one key", "the runs of a key", (trial) => (trial.start("keyed_share").at = 5)],
  ["a key's run out of turn", "the runs of a key", (trial) => (trial.runs.get("key_share/a2").startedAt = new Date(0))],
  [
    "a repeat that got another run",
    "is given one run",
    (trial) => trial.request("given", "key_share/a1", { detail: "a2" }),
  ],
  ["a drain that killed a runner", "a drain", failsWith("Its process was ended by SIGTERM.")],
  ["a full disk that is not named", "a full disk", failsWith("ENOSPC: no space left on device, write")],
])("one check alone catches %s", ([, check, doctor]) => {
  expect(brokenBy(doctor)).toEqual([expect.stringContaining(check)]);
});
