import { type InstanceId, UNMAPPED } from "../../runs/execution.ts";
import type { Draft } from "../draft.ts";
import { endingOf } from "../endings.ts";
import { copyIndexes, leavesOf, type RunView } from "../related-instances.ts";
import type { Instance } from "../rows.ts";
import type { TaskNode } from "../task-node.ts";
import { standingKey } from "./tallies.ts";

/** The instances of a task that this one has to do with: that of its own copy, or else all. A mapped task is one. */
export function instancesSeen(view: RunView, from: InstanceId, { spec: { id, mappedBy } }: TaskNode): Instance[] {
  const isInSameGroup = mappedBy === view.graph.node(from.taskId).spec.mappedBy;
  const indexes = mappedBy === undefined ? [UNMAPPED] : isInSameGroup ? [from.mapIndex] : copyIndexes(view, mappedBy);
  return indexes.flatMap((mapIndex) => view.instance({ taskId: id, mapIndex }) ?? []);
}

/** Those whose verdict depends on this one, though their counters do not count it. */
export function watchersOf(view: RunView, id: InstanceId): Instance[] {
  const { airflow } = view.graph.node(id.taskId);
  return [...(airflow?.watchers ?? [])].flatMap((node) => instancesSeen(view, id, node));
}

/** An instance has ended, or is to run again. Rules ask only whether any element stands so, so most elements are no news. */
export function tellWatchers(draft: Draft, before: Instance, after: Instance): void {
  const { spec, airflow } = draft.graph.node(after.taskId);
  // The tasks of a group watch the group itself, and no copy of it.
  if (spec.work.type === "group" && after.mapIndex !== UNMAPPED) return;
  const alike = (one: Instance): number => draft.tally(standingKey(spec.id, endingOf(spec, one) ?? "unfinished"));
  const isNews = after.mapIndex === UNMAPPED || alike(before) === 0 || alike(after) === 1;
  for (const node of airflow?.watchers ?? []) {
    if (!isNews && (spec.mappedBy === undefined || spec.mappedBy !== node.spec.mappedBy)) continue;
    for (const watcher of instancesSeen(draft, after, node)) draft.wantReview(watcher);
  }
}

/** Whether a teardown has anything to do, and so runs even if its run is ended early. */
export function hasBegunSetup(view: RunView, teardown: Instance): boolean {
  const { ownSetups = [], above = [] } = view.graph.node(teardown.taskId).airflow ?? {};
  return (ownSetups.length > 0 ? ownSetups : above)
    .flatMap((node) => instancesSeen(view, teardown, node))
    .flatMap((instance) => leavesOf(view, instance))
    .some(({ state, startedAt }) => startedAt !== null || state === "success");
}

/** The ids of the tasks that may hold this one up. For the copies of a task in another mapped group, that group. */
export function awaitedUnderAirflow({ spec, airflow }: TaskNode, { mapIndex }: InstanceId): string[] {
  const { setups = [], scope = [], tallied = [] } = airflow ?? {};
  const others = [...tallied, ...setups, ...scope].flatMap(({ spec: { id, mappedBy } }) => {
    if (mappedBy === undefined || mappedBy === spec.mappedBy) return id;
    return mapIndex === UNMAPPED ? [mappedBy, id] : mappedBy;
  });
  const group = mapIndex === UNMAPPED ? (spec.mappedBy ?? []) : [];
  return [...new Set([group, ...(airflow?.counted ?? []).map(({ from }) => from), ...others].flat())];
}
