import type { Evidence, Trial } from "./evidence.ts";
import { attemptOf, instanceOf, runOf } from "./ledger.ts";
import { PLANNED, RETRIES } from "./load/kit.ts";
import type { Check, Part } from "./load/part.ts";
import { pidOf, tally } from "./load/queries.ts";
import type { Users } from "./users.ts";

/** Those that hold for every part of the load. */
export const CHECKS: Record<string, Check> = {
  *"no acknowledged run is lost"({ users, runs }) {
    for (const run of users.acknowledged) if (!runs.has(run)) yield run;
  },

  *"no attempt starts twice, or unrecorded"({ starts, attempts }) {
    for (const [attempt, times] of tally(starts.map(attemptOf))) {
      if (times > 1) yield `${attempt} started ${times} times`;
      if (!attempts.has(attempt)) yield `${attempt} is not in the database`;
    }
  },

  *"no body starts more than retries + 1 times, unless it is cleared"({ starts, instances, users, withoutRetries }) {
    const clears = tally(targetsOf(users, "clear"));
    for (const [name, times] of tally(starts.map(instanceOf))) {
      const retries = withoutRetries.includes(instances.get(name)?.taskId ?? "") ? 0 : RETRIES;
      if (times > (retries + 1) * ((clears.get(name) ?? 0) + 1)) yield `${name} started ${times} times`;
    }
  },

  *"no task runs again after a success, unless it is cleared"({ attempts, instances, users }) {
    const clears = tally(targetsOf(users, "clear"));
    const redone = [...attempts.values()].filter(
      (row) => row.state === "success" && row.attempt < (instances.get(instanceOf(row))?.attempt ?? 0),
    );
    for (const [name, times] of tally(redone.map(instanceOf))) {
      if (times > (clears.get(name) ?? 0)) yield `${name} ran again after ${times} successes`;
    }
  },

  *"a success is that of the last attempt, which ran to its end"({ starts, instances, users }) {
    const ended = new Set(starts.filter(({ endedAt }) => endedAt).map(attemptOf));
    const bodies = new Set(starts.map(({ taskId }) => taskId));
    const marked = new Set(targetsOf(users, "mark"));
    for (const [name, instance] of instances) {
      const { taskId, index, state, attempt, output } = instance;
      const isMap = index < 0 && instances.has(instanceOf({ ...instance, index: 0 }));
      if (state !== "success" || !bodies.has(taskId) || isMap || marked.has(name)) continue;
      if (output !== attempt || !ended.has(attemptOf(instance))) yield `${attemptOf(instance)} gave ${String(output)}`;
    }
  },

  *"a run keeps its code, unless it is cleared"({ starts, notices, runs, users }) {
    const cleared = new Set(users.requests.filter(({ action }) => action === "clear").map(runOf));
    for (const start of [...starts, ...notices]) {
      const code = runs.get(runOf(start))?.code ?? 0;
      if (cleared.has(runOf(start)) ? start.code > code : start.code !== code)
        yield `${attemptOf(start)} ran code ${start.code} in a run of code ${code}`;
    }
  },

  *"recovery is in time"({ rounds, withinMs }) {
    for (const { faults, recoveryMs } of rounds)
      if (recoveryMs > withinMs) yield `${faults.join(", ")}: ${recoveryMs} ms`;
  },

  *"every run and attempt ends"({ runs, attempts, users }) {
    const cancelled = new Set(users.requests.filter(({ action }) => action === "cancel").map(runOf));
    for (const [name, { endedAt }] of attempts) if (!endedAt) yield `${name} has no end`;
    for (const [name, { state }] of runs) {
      if (!["success", "failed", cancelled.has(name) && "cancelled"].includes(state)) yield `${name} is ${state}`;
    }
  },

  "every request is answered, and every wait for its effect ends": ({ users }) => users.errors,

  "a subscriber's picture equals the database": misseen,

  *"a process ends when asked, and only then"({ cluster }) {
    for (const { mishaps } of [...cluster.servers, ...cluster.workers]) yield* mishaps;
  },

  *"a drain ends no task"({ attempts }) {
    for (const [name, { failure }] of attempts) {
      if (failure?.message.includes("SIGTERM")) yield `${name}: ${failure.message}`;
    }
  },
};

/** What broke each check, those of the load's parts included. */
export function judge(trial: Trial, load: Part[]): Map<string, string[]> {
  const results = new Map<string, string[]>();
  for (const checks of [CHECKS, ...load.map((part) => part.checks ?? {})]) {
    for (const [name, check] of Object.entries(checks))
      results.set(name, [...(results.get(name) ?? []), ...check(trial)]);
  }
  return results;
}

export function* misseen({ users, runs, instances }: Evidence & { users: Users }): Iterable<string> {
  for (const list of users.lists) {
    for (const name of new Set([...runs.keys(), ...list.keys()])) {
      if (list.get(name) !== runs.get(name)?.state)
        yield `${name} is ${runs.get(name)?.state}, seen as ${list.get(name)}`;
    }
  }
  for (const [name, instance] of instances) {
    const [stored, seen] = [`${instance.state} ${instance.attempt}`, users.instances.get(name)];
    if (users.followed.has(runOf(instance)) && seen !== stored) yield `${name} is ${stored}, seen as ${seen}`;
  }
}

/** Attempts that failed though no fault had killed their runner or worker, or kept it away for a lease. */
export function* needlessLosses({ attempts, rounds }: Trial): Iterable<string> {
  for (const [name, { failure, worker, startedAt, endedAt }] of attempts) {
    if (!failure || !endedAt || failure.message === PLANNED || failure.name === "Marked") continue;
    const since = rounds.findLastIndex((round) => round.beganAt <= startedAt.getTime());
    const around = rounds.slice(Math.max(since, 0)).filter((round) => round.beganAt <= endedAt.getTime());
    if (!around.some(({ harmed }) => harmed.some(({ pids }) => pids.includes(pidOf(worker))))) {
      yield `${name}: ${failure.name} after ${around.at(-1)?.faults.join(", ")}`;
    }
  }
}

/** Once for each time that a request was sent, since one that had no answer may have been carried out. */
function targetsOf({ requests }: Users, action: string): string[] {
  return requests
    .filter((request) => request.action === action)
    .flatMap(({ dagId, runId, tasks = [] }) => tasks.map((taskId) => instanceOf({ dagId, runId, taskId, index: -1 })));
}
