import type { Manifest, TaskSpec, TriggerRule } from "@zonda/core/dags";
import { type Execution, Graph, newRun, plan, type RunEvent, RunSnapshot, selectForClear } from "@zonda/core/planner";
import { isFinished, type Outcome, UNMAPPED } from "@zonda/core/runs";
import { expect } from "vitest";

/** The lists have an entry for each element. */
export interface RecordedTask extends Pick<TaskSpec, "id" | "role" | "failsRun" | "mappedBy"> {
  upstream: string[];
  rule?: TriggerRule;
  group?: boolean;
  over?: string[];
  /** Of its fixed list, or of the list that it returns. */
  length?: number;
  isOutsideDates?: boolean;
  does?: ("success" | "failed" | "skipped")[];
  skips?: string[][];
  /** What a branch returned. */
  follows?: string[][];
}

export interface Ends {
  run: string;
  /** Null for an instance that never got a state. */
  tasks: Record<string, (string | null)[]>;
}

export interface RecordedRules {
  seed: number;
  airflow: string;
  tasks: RecordedTask[];
  ends: Ends;
  /** After this clear, what had failed succeeds. */
  clear?: { taskId: string; downstream: boolean; ends: Ends };
}

const NOW = new Date("2021-01-01");
const WORKER = "worker";

/** With `byEdges`, a branch is written as a TypeScript DAG writes it, and reports what it chose instead of `skips`. */
export function manifestOf(tasks: readonly RecordedTask[], byEdges = false): Manifest {
  const branches = new Set(tasks.flatMap(({ id, follows }) => (byEdges && follows ? id : [])));
  return {
    format: 2,
    dagId: "recorded",
    rules: "airflow",
    tags: [],
    timezone: "UTC",
    maxActiveRuns: 1,
    maxActiveTasks: 100,
    queue: "default",
    groups: [],
    tasks: tasks.map(({ id, upstream, rule, group, over, role, failsRun, mappedBy, isOutsideDates }) => ({
      id,
      kind: "code",
      work: { type: group ? "group" : "code" },
      upstream: upstream.map((from) => ({ from, when: branches.has(from) ? [id] : undefined })),
      triggerRule: group || role === "teardown" ? "all_done" : (rule ?? "all_success"),
      retries: 0,
      retryDelayMs: 0,
      queue: "default",
      priority: 0,
      isolation: "reuse",
      role,
      failsRun,
      mappedBy,
      map: over && { over },
      dates: isOutsideDates ? { end: "2020-01-01T00:00:00Z" } : undefined,
    })),
  };
}

/** Whether a map that never ran has its elements or one instance for them all is no difference. */
export function comparable({ run, tasks }: Ends, { tasks: recorded }: RecordedRules): Ends {
  const entries = recorded
    .filter(({ group }) => !group)
    .map(({ id }): [string, string[]] => {
      // Airflow has no instance of a task outside its dates, and leaves what then can't start without a state.
      const states = (tasks[id] ?? ["skipped"]).map((state) => state ?? "cancelled");
      const neverRan = states.every((state) => state === states[0] && state !== "success" && state !== "failed");
      return [id, neverRan ? states.slice(0, 1) : states];
    });
  return { run, tasks: Object.fromEntries(entries) };
}

/** A run of the planner alone, in which each call ends as its task's script says. */
export class Replay {
  snapshot: RunSnapshot;
  now = NOW;
  readonly #tasks: Map<string, RecordedTask>;

  constructor(tasks: readonly RecordedTask[], manifest = manifestOf(tasks)) {
    this.#tasks = new Map(tasks.map((task) => [task.id, task]));
    const dates = { logicalDate: NOW, dueAt: NOW, intervalEnd: NOW };
    this.snapshot = new RunSnapshot(new Graph(manifest), newRun({ key: "k", dagId: "d", versionId: "v", ...dates }));
    this.send({ type: "adopt", versionId: "v" }, { type: "start" });
  }

  send(...events: RunEvent[]): ReturnType<typeof plan> {
    const changes = plan(this.snapshot, events, this.now);
    this.snapshot.apply(changes);
    return changes;
  }

  /** Ends one call, which `pick` chooses. Lists are made first, as Airflow's scheduler makes them at once. */
  step(pick: (calls: Execution[]) => Execution | undefined, isMended = false): ReturnType<typeof plan> | undefined {
    const unclaimed = [...this.snapshot.executions.values()].filter(({ worker }) => worker === null);
    this.send(...unclaimed.map(({ id }): RunEvent => ({ type: "claim", executionId: id, worker: WORKER })));
    const calls = [...this.snapshot.executions.values()];
    const call = calls.find((one) => one.call === "expand" || one.stopping) ?? pick(calls);
    const report = call && { outcome: this.#outcomeOf(call, isMended) };
    return report && this.send({ type: "report", executionId: call.id, worker: WORKER, report });
  }

  play(pick: (calls: Execution[]) => Execution | undefined = ([first]) => first, isMended = false): Ends {
    this.send({ type: "start" });
    while (!isFinished(this.snapshot.run.state) && this.step(pick, isMended));
    return this.ends();
  }

  clear(taskId: string, downstream: boolean): void {
    this.send({ type: "clear", instances: selectForClear(this.snapshot, { taskIds: new Set([taskId]), downstream }) });
  }

  /** In the rows' form, which has no instance for a mapped group, or for a mapped task that has elements. */
  ends(): Ends {
    const tasks: Ends["tasks"] = {};
    const instances = [...this.snapshot.instances.values()].sort((a, b) => a.mapIndex - b.mapIndex);
    for (const { taskId, state, removed, children } of instances) {
      if (!removed && !children?.total && !this.#tasks.get(taskId)?.group) (tasks[taskId] ??= []).push(state);
    }
    return { run: this.snapshot.run.state, tasks };
  }

  #outcomeOf({ call, taskId, mapIndex }: Execution, isMended: boolean): Outcome {
    const task = this.#tasks.get(taskId) ?? expect.unreachable(`There is no ${taskId}.`);
    if (call === "expand")
      return { type: "expanded", items: Array.from({ length: this.#lengthOf(task) }, () => "[0]") };
    const index = Math.max(mapIndex, 0);
    const does = task.does?.[index];
    if (does === "skipped") return { type: "skip" };
    if (does === "failed" && !isMended) return { type: "failure", failure: { name: "Error", message: "no" } };
    const choosesEdges = this.snapshot.graph.node(taskId).downstream.some(({ edge }) => edge.when);
    return { type: "success", ...(choosesEdges ? { chosen: task.follows?.[index] } : { skips: task.skips?.[index] }) };
  }

  #lengthOf({ over: [source] = [], length = 0 }: RecordedTask): number {
    if (source === undefined) return length;
    if (!this.#tasks.get(source)?.over) return this.#tasks.get(source)?.length ?? 0;
    return [...this.snapshot.instances.values()].filter(
      ({ taskId, mapIndex, state, removed }) =>
        taskId === source && mapIndex !== UNMAPPED && state === "success" && !removed,
    ).length;
  }
}
