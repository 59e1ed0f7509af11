import { isFinished, type TaskState } from "@zonda/core/states";
import type { Outcome } from "../states.ts";

export interface TaskOutcome extends Outcome {
  taskId: string;
  position: number;
}

export interface ElementCount {
  taskId: string;
  position: number;
  state: TaskState;
  count: number;
}

/** Which state speaks for several tasks: the first of these that any has. */
const TELLING: TaskState[] = [
  "failed",
  "running",
  "up_for_retry",
  "waiting",
  "queued",
  "scheduled",
  "pending",
  "upstream_failed",
  "cancelled",
  "success",
  "skipped",
];

export function together(counts: { state: TaskState; count: number }[]): Outcome {
  const sum = (some: typeof counts): number => some.reduce((total, { count }) => total + count, 0);
  return {
    state: TELLING.find((state) => counts.some((each) => each.state === state)) ?? "pending",
    elements: { total: sum(counts), finished: sum(counts.filter(({ state }) => isFinished(state))) },
  };
}

/** By task id, in the DAG's order. A task inside a mapped group has no instance, and is told by its elements. */
export function taskOutcomes(instances: Iterable<TaskOutcome>, counts: ElementCount[]): Map<string, TaskOutcome> {
  const tasks = new Map([...instances].map((instance) => [instance.taskId, instance]));
  const inGroups = new Map<string, ElementCount[]>();
  for (const count of counts) {
    if (!tasks.has(count.taskId)) inGroups.set(count.taskId, [...(inGroups.get(count.taskId) ?? []), count]);
  }
  for (const [taskId, own] of inGroups)
    tasks.set(taskId, { taskId, position: own[0]?.position ?? 0, ...together(own) });
  return new Map([...tasks].sort(([, a], [, b]) => a.position - b.position));
}
