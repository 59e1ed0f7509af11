import type { Cluster } from "./cluster.ts";
import type { Evidence } from "./evidence.ts";
import { attemptOf, instanceOf } from "./ledger.ts";
import type { Round } from "./rounds.ts";
import type { Users } from "./users.ts";
import { MAX_ACTIVE_RUNS, retriesOf, TASK_LIMITS, TICK_MS } from "./workload.ts";

export interface Trial extends Evidence {
  cluster: Cluster;
  users: Users;
  rounds: Round[];
  withinMs: number;
  /** When the last round was over. Every tick due by then must have a run. */
  calmAt: number;
}

interface Span {
  from: number;
  to: number;
  weight: number;
  group: string;
}

/** Each yields what breaks it. */
export const CHECKS: Record<string, (trial: Trial) => Iterable<string>> = {
  *"no acknowledged run is lost"({ users, runs }) {
    for (const run of users.acknowledged) if (!runs.has(run)) yield run;
  },

  *"no tick is doubled or missed"({ runs, cluster, calmAt }) {
    const ticks = [...runs.values()].filter(({ dagId }) => dagId === "ticker");
    const made = tally(ticks.map(({ logicalDate }) => logicalDate.toISOString()));
    const due = Math.max(ticks.length, Math.floor((calmAt - cluster.start.getTime()) / TICK_MS));
    for (let tick = 0; tick < due; tick++) {
      const date = new Date(cluster.start.getTime() + tick * TICK_MS).toISOString();
      if (made.get(date) !== 1) yield `${date} has ${made.get(date) ?? 0} runs`;
    }
  },

  *"no attempt starts twice, or unrecorded"({ starts, attempts }) {
    for (const [attempt, times] of tally(starts.map(attemptOf))) {
      if (times > 1) yield `${attempt} started ${times} times`;
      if (!attempts.has(attempt)) yield `${attempt} is not in the database`;
    }
  },

  *"no body starts more than retries + 1 times"({ starts, instances }) {
    for (const [name, times] of tally(starts.map(instanceOf))) {
      if (times > retriesOf(instances.get(name)?.taskId ?? "") + 1) yield `${name} started ${times} times`;
    }
  },

  *"a success is that of the last attempt, which ran to its end"({ starts, instances }) {
    const ended = new Set(starts.filter(({ endedAt }) => endedAt).map(attemptOf));
    const bodies = new Set(starts.map(({ taskId }) => taskId));
    for (const instance of instances.values()) {
      const { taskId, index, state, attempt, output } = instance;
      if (state !== "success" || !bodies.has(taskId) || (taskId === "part" && index < 0)) continue;
      if (output !== attempt || !ended.has(attemptOf(instance))) yield `${attemptOf(instance)} gave ${String(output)}`;
    }
  },

  *"a run keeps its code"({ starts, runs }) {
    for (const start of starts) {
      const code = runs.get(`${start.dagId}/${start.runId}`)?.code;
      if (start.code !== code) yield `${attemptOf(start)} ran code ${start.code} in a run of code ${code}`;
    }
  },

  *"no limit is exceeded"({ starts, attempts, runs }) {
    for (const { name, most, weights, perRun } of TASK_LIMITS) {
      const spans = starts.map((start) => ({
        from: start.at,
        // An attempt that was given up is no longer current, though its runner may go on.
        to: Math.min(start.endedAt ?? Infinity, attempts.get(attemptOf(start))?.endedAt?.getTime() ?? Infinity),
        weight: weights[start.taskId] ?? 0,
        group: perRun ? start.runId : "",
      }));
      if (peakOf(spans) > most) yield `${name} allows ${most}, and had ${peakOf(spans)}`;
    }
    for (const [dag, most] of Object.entries(MAX_ACTIVE_RUNS)) {
      const spans = [...runs.values()].map(({ dagId, startedAt, endedAt }) => ({
        from: startedAt?.getTime() ?? Infinity,
        to: endedAt?.getTime() ?? Infinity,
        weight: dagId === dag ? 1 : 0,
        group: "",
      }));
      if (peakOf(spans) > most) yield `${dag} allows ${most} runs, and had ${peakOf(spans)}`;
    }
  },

  *"recovery is in time"({ rounds, withinMs }) {
    for (const { faults, recoveryMs } of rounds)
      if (recoveryMs > withinMs) yield `${faults.join(", ")}: ${recoveryMs} ms`;
  },

  *"every run and attempt ends"({ runs, attempts }) {
    for (const [name, { endedAt }] of attempts) if (!endedAt) yield `${name} has no end`;
    for (const [name, { state }] of runs) if (state !== "success" && state !== "failed") yield `${name} is ${state}`;
  },

  "a subscriber's picture equals the database": misseen,

  *"a process ends when asked, and only then"({ cluster }) {
    for (const { mishaps } of [...cluster.servers, ...cluster.workers]) yield* mishaps;
  },
};

export function* misseen({ users, runs, instances }: Evidence & { users: Users }): Iterable<string> {
  yield* users.errors;
  for (const list of users.lists) {
    for (const name of new Set([...runs.keys(), ...list.keys()])) {
      if (list.get(name) !== runs.get(name)?.state)
        yield `${name} is ${runs.get(name)?.state}, seen as ${list.get(name)}`;
    }
  }
  for (const [name, { dagId, state, attempt }] of instances) {
    const seen = users.instances.get(name);
    if (dagId === "pipeline" && seen !== `${state} ${attempt}`) yield `${name} is ${state} ${attempt}, seen as ${seen}`;
  }
}

/** Attempts that failed though no fault had killed their runner or worker, or kept it away for a lease. */
export function* needlessLosses({ attempts, rounds }: Trial): Iterable<string> {
  for (const [name, { failure, worker, endedAt }] of attempts) {
    if (!failure || !endedAt || failure.message === "As planned.") continue;
    const pid = Number(worker?.split("-").at(-2));
    const around = rounds.filter((round) => round.beganAt <= endedAt.getTime()).slice(-2);
    if (!around.some(({ harmed }) => harmed.some(({ pids }) => pids.includes(pid)))) {
      yield `${name}: ${failure.name} after ${around.at(-1)?.faults.join(", ")}`;
    }
  }
}

function tally(names: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function peakOf(spans: Span[]): number {
  const steps = spans
    .filter(({ from, to }) => from < to)
    .flatMap(({ from, to, weight, group }) => [
      { at: from, change: weight, group },
      { at: to, change: -weight, group },
    ]);
  const levels = new Map<string, number>();
  let peak = 0;
  for (const { change, group } of steps.toSorted((a, b) => a.at - b.at || a.change - b.change)) {
    const level = (levels.get(group) ?? 0) + change;
    levels.set(group, level);
    peak = Math.max(peak, level);
  }
  return peak;
}
