import type { SubscriptionResult } from "@zonda/client/selection";
import { STATES_BY_LETTER } from "@zonda/core/runs";
import { countsByTask, mostUrgent, type Statuses, type TaskStatus } from "../graph/status.ts";
import type { GRID_FIELDS } from "./fields.ts";

type GridUpdate = SubscriptionResult<{ gridUpdates: typeof GRID_FIELDS }>["gridUpdates"];

/** `tasks` are those of its version, which `taskStates` has a letter for each of. */
export type GridRun = GridUpdate["runs"][number] & { tasks: { id: string }[] };

/** The runs that `gridUpdates` has told of, newest first. One that did not change stays the same object. */
export function applyGridUpdate(before: GridRun[], { ids, runs, versions }: GridUpdate): GridRun[] {
  const tasksOf = new Map(before.map(({ version, tasks }) => [version.id, tasks]));
  for (const { id, tasks } of versions) tasksOf.set(id, tasks);
  const byId = new Map(before.map((run) => [run.id, run]));
  for (const run of runs) byId.set(run.id, { ...run, tasks: tasksOf.get(run.version.id) ?? [] });
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export function statusesOf({ tasks, taskStates, elementCounts, revision }: GridRun): Statuses {
  const elements = countsByTask(elementCounts);
  const statuses = new Map<string, TaskStatus>();
  for (const [position, { id }] of tasks.entries()) {
    const counts = elements.get(id);
    // A task inside a mapped group has no instance of its own.
    const state = STATES_BY_LETTER.get(taskStates.charAt(position)) ?? (counts && mostUrgent(counts));
    if (state) statuses.set(id, { state, counts, revision });
  }
  return statuses;
}
