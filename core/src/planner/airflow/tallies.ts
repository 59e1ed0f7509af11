// Airflow counts each element of a map by itself. So that one which ends need not change the row of every task below,
// those counts are running totals, and not the counters that instances store.
import { type InstanceId, UNMAPPED } from "../../runs/execution.ts";
import { isFinished } from "../../runs/states.ts";
import { endingOf, type Ending } from "../endings.ts";
import type { Instance } from "../rows.ts";
import type { TaskNode } from "../task-node.ts";

/** The instances that will change with no help from another. */
export const UNDER_WAY = "underWay";

/** The elements or copies of a task that stand so. Until it has any, its one instance counts for them. */
export function standingKey(taskId: string, standing: Ending | "unfinished"): string {
  return `${standing} ${taskId}`;
}

/** The upstream tasks that skip it. One that is not mapped skips every element, and an element skips that of its index. */
export function skipKey({ taskId, mapIndex }: InstanceId): string {
  return `skip ${taskId} ${mapIndex}`;
}

/** The totals that an instance counts toward. */
export function tallyKeys({ spec, downstream }: TaskNode, instance: Instance): string[] {
  const { state, children, wait, executionId, skips, mapIndex } = instance;
  if (children?.total) return [];
  const keys: string[] = [];
  if (spec.map || spec.mappedBy) keys.push(standingKey(spec.id, endingOf(spec, instance) ?? "unfinished"));
  if (!isFinished(state) && (state !== "pending" || wait || executionId)) keys.push(UNDER_WAY);
  if (!skips) return keys;
  const skipped = new Set(skips);
  for (const { node } of downstream) {
    // A copy reaches only the tasks of its own group, and an element only what has elements or copies too.
    const { map, mappedBy } = node.spec;
    const isReached = spec.mappedBy ? spec.mappedBy === mappedBy : mapIndex === UNMAPPED || map || mappedBy;
    if (isReached && skipped.has(node.spec.id)) keys.push(skipKey({ taskId: node.spec.id, mapIndex }));
  }
  return keys;
}
