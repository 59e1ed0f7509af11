import type { Manifest } from "../dags/manifest.ts";
import type { Wait } from "../dags/wait.ts";
import type { Encoded } from "../values/codec.ts";
import type { RunState, RunType, TaskState } from "./states.ts";

/** Which runs of a DAG a task asks about. Of the runs of one logical date, only the one that decides it is given, unless ids are named. */
export interface RunQuery {
  dagId: string;
  runIds?: string[];
  logicalDates?: Date[];
  /** Only earlier logical dates. */
  before?: Date;
  states?: RunState[];
  /** The latest logical dates come first. */
  limit?: number;
  /** The tasks whose instances are wanted. By default, none. */
  tasks?: string[] | "all";
  withParams?: boolean;
}

/** Of a run that has been cleaned away, only states and logical dates are left. */
export interface SeenRun {
  key: string;
  runId: string;
  type: RunType;
  state: RunState;
  logicalDate: Date;
  intervalStart: Date;
  intervalEnd: Date;
  dueAt: Date | null;
  startedAt: Date | null;
  endedAt: Date | null;
  /** As given. */
  params?: Encoded;
  instances: SeenInstance[];
}

export interface SeenInstance {
  taskId: string;
  mapIndex: number;
  state: TaskState;
  attempt: number;
  startedAt: Date | null;
  endedAt: Date | null;
  /** Only a kind, since a wait may hold secrets. "poke" is a wait between two tries of a sensor. */
  waitsFor?: "poke" | "approval";
}

export interface SeenDag {
  isPaused: boolean;
  nextRun: Date | null;
  file?: string;
  owner?: string;
  tags: string[];
  /** Each with the ids of the groups that hold it. Mapped groups are not among them. */
  tasks: { id: string; kind: string; groups: string[] }[];
}

/** A run under an id of the task's own choosing. */
export interface NamedRunRequest {
  dagId: string;
  runId: string;
  params: Encoded;
  logicalDate?: Date;
  /** Under Airflow's rules, the time from which its interval is worked out. */
  runAfter?: Date;
  /** A run of that logical date, under any id, counts as this run being there already. */
  isDateUnique?: boolean;
  /** Clear the run that has this id, if there is one. */
  clearsExisting?: boolean;
}

/** What a task can ask about the runs of any DAG. */
export interface OtherRunServices {
  readRuns(query: RunQuery): Promise<SeenRun[]>;
  /** By its latest version. */
  readDag(dagId: string): Promise<SeenDag | undefined>;
  triggerNamedRun(request: NamedRunRequest): Promise<"created" | "cleared" | "exists">;
}

/** Only those that stand for work: no mapped group, and of a mapped task its elements, once it has any. */
export function seenInstances(
  manifest: Manifest | undefined,
  instances: readonly (Omit<SeenInstance, "waitsFor"> & { wait: Wait | null })[],
): SeenInstance[] {
  const groups = new Set(manifest?.tasks.flatMap(({ id, work }) => (work.type === "group" ? id : [])));
  const expanded = new Set(instances.flatMap(({ taskId, mapIndex }) => (mapIndex >= 0 ? taskId : [])));
  return instances
    .filter(({ taskId, mapIndex }) => !groups.has(taskId) && (mapIndex >= 0 || !expanded.has(taskId)))
    .map(({ taskId, mapIndex, state, attempt, startedAt, endedAt, wait }) => {
      const isPoke = wait?.type === "check" || (wait?.type === "deferred" && wait.startsOver);
      const waitsFor = isPoke ? "poke" : wait?.type === "approval" ? "approval" : undefined;
      return { taskId, mapIndex, state, attempt, startedAt, endedAt, waitsFor };
    });
}

export function seenDag({ tasks, groups, owner, tags }: Manifest): Omit<SeenDag, "isPaused" | "nextRun"> {
  const parents = new Map(groups.map(({ id, parent }) => [id, parent]));
  const outwardsFrom = (id: string | undefined): string[] =>
    id === undefined ? [] : [id, ...outwardsFrom(parents.get(id))];
  const own = tasks.filter(({ work }) => work.type !== "group");
  return { owner, tags, tasks: own.map(({ id, kind, group }) => ({ id, kind, groups: outwardsFrom(group) })) };
}
