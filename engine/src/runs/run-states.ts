import type { Manifest } from "@zonda/core/dags";
import { TASK_STATES, type TaskState } from "@zonda/core/runs";
import { LRUCache } from "lru-cache";
import { HISTORY } from "../database/history.ts";
import type { Engine } from "../engine.ts";
import { batched } from "../reads/batched.ts";
import { StateArray } from "./state-array.ts";

const CACHED_BYTES = 16 * 2 ** 20;
const ARRAY_OVERHEAD = 500;
/** In place of a position: the array of the tasks themselves. */
const TASKS = -1;

export interface StateCount {
  state: TaskState;
  count: number;
}

export interface ElementCount extends StateCount {
  taskId: string;
  position: number;
}

interface StateChanges {
  key: string;
  revision: number;
  versionId: string;
  history: string;
  /** Whether these are all of its instances, and not only those that changed. */
  isWhole: boolean;
  changes: [array: number, state: TaskState | null, indexes: number[]][] | null;
}

/** The state of every instance of one run. It is kept, so that only what has changed since is read the next time. */
class RunStates {
  revision = -1;
  readonly versionId: string;
  readonly history: string;
  readonly #mappedIds = new Map<number, string>();
  readonly #arrays = new Map<number, StateArray>();

  constructor(versionId: string, history: string, tasks: Manifest["tasks"]) {
    this.versionId = versionId;
    this.history = history;
    this.#arrays.set(TASKS, new StateArray(tasks.length));
    for (const [position, { id, map, mappedBy }] of tasks.entries()) {
      if (!map && !mappedBy) continue;
      this.#mappedIds.set(position, id);
      this.#arrays.set(position, new StateArray(0));
    }
  }

  get bytes(): number {
    return [...this.#arrays.values()].reduce((sum, { bytes }) => sum + bytes + ARRAY_OVERHEAD, 0);
  }

  /** Two reads that overlap may come back in either order. */
  apply({ revision, changes }: StateChanges): void {
    if (revision <= this.revision) return;
    this.revision = revision;
    for (const [array, state, indexes] of changes ?? []) this.#arrays.get(array)?.set(indexes, state);
  }

  taskLetters(): string {
    return String(this.#arrays.get(TASKS));
  }

  counts(): StateCount[] {
    return countsOf([...this.#arrays.values()]);
  }

  elementCounts(): ElementCount[] {
    return [...this.#arrays].flatMap(([position, array]) => {
      const taskId = this.#mappedIds.get(position);
      return taskId === undefined ? [] : countsOf([array]).map((count) => ({ ...count, taskId, position }));
    });
  }
}

function countsOf(arrays: StateArray[]): StateCount[] {
  const countOf = (state: TaskState): number => arrays.reduce((sum, array) => sum + array.count(state), 0);
  return TASK_STATES.map((state) => ({ state, count: countOf(state) })).filter(({ count }) => count > 0);
}

const cacheByEngine = new WeakMap<Engine, LRUCache<string, RunStates>>();

/** A run that has just been deleted has none. */
export const readRunStates = batched<string, RunStates>(async (engine, keys) => {
  const cache =
    cacheByEngine.get(engine) ?? new LRUCache({ maxSize: CACHED_BYTES, sizeCalculation: ({ bytes }) => bytes });
  cacheByEngine.set(engine, cache);
  const had = new Map(keys.map((key) => [key, cache.get(key)]));
  const found = new Map<string, RunStates>();
  for (const read of await readChanges(engine, had)) {
    const { key, versionId, history, isWhole } = read;
    const states =
      (isWhole ? undefined : had.get(key)) ??
      new RunStates(versionId, history, (await engine.versions.get(versionId)).graph.manifest.tasks);
    states.apply(read);
    found.set(key, states);
    // The cache would not weigh the same object again.
    cache.delete(key);
    cache.set(key, states);
  }
  return keys.map((key) => found.get(key) ?? new RunStates("", "", []));
});

/**
 * A new version moves the tasks to other positions, so its run is read whole. Removed instances come first: after a
 * move to another version and back, a live one may hold the same position.
 */
function readChanges({ prisma }: Engine, had: Map<string, RunStates | undefined>): Promise<StateChanges[]> {
  const states = [...had.values()];
  return prisma.$queryRaw<StateChanges[]>`
    SELECT key, run.revision, run."versionId", now.history, since < 0 AS "isWhole", (
      SELECT json_agg(json_build_array("array", state, indexes) ORDER BY state NULLS FIRST) FROM (
        SELECT CASE WHEN "mapIndex" < 0 THEN -1 ELSE position END AS "array", CASE WHEN NOT removed THEN state END AS state,
          array_agg(CASE WHEN "mapIndex" < 0 THEN position ELSE "mapIndex" END) AS indexes
        FROM "TaskInstance"
        WHERE "runKey" = key AND revision >= 0 AND revision > since
          AND run.revision > since AND (since >= 0 OR NOT removed)
        GROUP BY 1, 2
      ) AS groups
    ) AS changes
    FROM unnest(
      ${[...had.keys()]}::uuid[],
      ${states.map((each) => each?.revision ?? -1)}::int[],
      ${states.map((each) => each?.versionId ?? "")}::text[],
      ${states.map((each) => each?.history ?? "")}::text[]
    ) AS had (key, revision, "versionId", history)
    JOIN "DagRun" AS run USING (key),
    ${HISTORY} AS now (history),
    LATERAL (
      SELECT CASE WHEN had."versionId" = run."versionId" AND had.history = now.history AND had.revision <= run.revision
        THEN had.revision ELSE -1 END
    ) AS start (since)`;
}
