import { listNames } from "../../errors/list-names.ts";
import { instanceName } from "../../runs/execution.ts";
import { isFinished } from "../../runs/states.ts";
import { conclude } from "../attempts.ts";
import type { Draft } from "../draft.ts";
import { countsAsFailure } from "../endings.ts";
import type { Instance } from "../rows.ts";
import { isOutsideDates } from "./dates.ts";
import { UNDER_WAY } from "./tallies.ts";

/** A run is as its last tasks are. */
export function hasFailedLeaf(draft: Draft): boolean {
  return draft.allInstances().some((instance) => {
    const { spec, airflow } = draft.graph.node(instance.taskId);
    return airflow?.isLeaf && countsAsFailure(spec, instance);
  });
}

/** At its run's time-out. Teardowns too. */
export function skipUnfinished(draft: Draft, note: string): void {
  for (const id of unfinished(draft)) conclude(draft, draft.instance(id) ?? id, "skipped", { note });
}

/** Once nothing is under way, what is left is outside its dates, or waits for such a task. The latter fails the run. */
export function endDeadlock(draft: Draft): void {
  if (draft.tally(UNDER_WAY) > 0 || draft.total("unfinished") === 0) return;
  const left = unfinished(draft);
  const outside = new Set(left.filter((instance) => isOutsideDates(draft.run, draft.spec(instance))));
  if (outside.size === 0) return;
  const stuck = left.filter((instance) => !outside.has(instance));
  const names = (instances: Iterable<Instance>): string => listNames(Array.from(instances, instanceName));
  const message = `The run's logical date is outside the dates of ${names(outside)}, so ${names(stuck)} could never start.`;
  if (stuck.length > 0 && !draft.run.verdict) {
    draft.updateRun({ verdict: "failed", failure: { name: "Deadlock", message, source: draft.graph.manifest.source } });
  }
  const note = "The run's logical date is outside this task's dates.";
  for (const id of outside) conclude(draft, draft.instance(id) ?? id, "skipped", { note });
  for (const id of stuck) conclude(draft, draft.instance(id) ?? id, "cancelled", { note: message });
}

function unfinished(draft: Draft): Instance[] {
  return draft.allInstances().filter(({ state, children }) => !isFinished(state) && !children?.total);
}
