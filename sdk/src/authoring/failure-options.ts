import type { TriggerRule } from "@zonda/core/dags";
import type { DagDefinition } from "./build/definition.ts";
import type { BuiltTask } from "./build/nodes.ts";
import { DagError } from "./errors.ts";

const AFTER_A_FAILURE = new Set<TriggerRule>(["all_failed", "one_failed", "all_done"]);

/** Refuses what could never do what its author expects. */
export function refuseIdleFailureOptions(dag: DagDefinition, tasks: Iterable<BuiltTask>): void {
  if (dag.maxConsecutiveFailedRuns !== undefined && dag.schedule === undefined) {
    throw new DagError(`DAG "${dag.id}": maxConsecutiveFailedRuns pauses a schedule, and this DAG has none.`, dag.site);
  }
  for (const { id, triggerRule, teardownOf, site } of dag.failFast ? tasks : []) {
    if (teardownOf || !AFTER_A_FAILURE.has(triggerRule)) continue;
    throw new DagError(
      `Task "${id}": under failFast no task starts after a failure, as the rule ${triggerRule} asks. Use teardownOf, or the DAG's onFailure.`,
      site,
    );
  }
}
