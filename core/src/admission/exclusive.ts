import type { Graph } from "../planner/graph.ts";
import { isRepeatable } from "../planner/repeatable.ts";
import type { Execution } from "../planner/rows.ts";

/** The limits over an execution that are not fixed by its run's version, as they stand now. */
export interface CurrentLimits {
  /** Of its pool, if it has one. */
  poolSlots: number | null;
  maxActiveRuns: number;
  /** Over its run's key, if it has one. */
  maxActiveRunsPerKey: number | null;
}

/**
 * Whether it stands under a limit of one, which users read as mutual exclusion. If its worker is lost, such an execution
 * keeps its place under every limit until it must have stopped.
 */
export function isExclusive(
  graph: Graph,
  { call, taskId, slots }: Pick<Execution, "call" | "taskId" | "slots">,
  { poolSlots, maxActiveRuns, maxActiveRunsPerKey }: CurrentLimits,
): boolean {
  if (isRepeatable(graph, { call, taskId })) return false;
  const { manifest, nodes } = graph;
  const spec = nodes.get(taskId)?.spec;
  const map = nodes.get(spec?.mappedBy ?? taskId)?.spec.map;
  const fillsPool = poolSlots !== null && slots >= poolSlots;
  return (
    fillsPool ||
    [spec?.maxActive, map?.concurrency, manifest.maxActiveTasks, maxActiveRuns, maxActiveRunsPerKey].includes(1)
  );
}
