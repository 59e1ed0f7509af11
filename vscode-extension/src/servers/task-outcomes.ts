import { isFinished, type TaskState } from "@zonda/core/runs";
import { byUrgency, type Counts, countsByTask, mostUrgent, totalOf } from "@zonda/ui/graph-status";
import type { Outcome } from "../states.ts";

export interface TaskOutcome extends Outcome {
  taskId: string;
  displayName?: string | null;
  position: number;
}

interface ElementCount {
  taskId: string;
  position: number;
  state: TaskState;
  count: number;
}

export function combinedOutcome(counts: Counts): Outcome {
  const finished = byUrgency(counts).reduce((sum, { state, count }) => sum + (isFinished(state) ? count : 0), 0);
  return { state: mostUrgent(counts) ?? "pending", elements: { total: totalOf(counts), finished } };
}

/** By task id, in the DAG's order. A task inside a mapped group has no instance, and is told by its elements. */
export function taskOutcomes(instances: Iterable<TaskOutcome>, elements: ElementCount[]): Map<string, TaskOutcome> {
  const tasks = new Map([...instances].map((instance) => [instance.taskId, instance]));
  const counts = countsByTask(elements);
  for (const { taskId, position } of elements) {
    if (!tasks.has(taskId)) tasks.set(taskId, { taskId, position, ...combinedOutcome(counts.get(taskId) ?? {}) });
  }
  return new Map([...tasks].sort(([, a], [, b]) => a.position - b.position));
}
