import { type InstanceId, instanceName } from "../execution.ts";
import { isFinished } from "../states.ts";
import { conclude } from "./attempts.ts";
import type { Draft } from "./draft.ts";
import type { MarkedState } from "./events.ts";
import { reset } from "./instances.ts";
import { containerOf, downstreamOf, leavesOf } from "./kin.ts";
import { hasSetupToTearDown, MARKED, outcomeOfTasks } from "./lifecycle.ts";
import { reviewContainers } from "./review.ts";
import type { Instance } from "./rows.ts";

export function clear(draft: Draft, ids: readonly InstanceId[]): void {
  let clearedAny = false;
  for (const id of ids) {
    const instance = draft.instance(id);
    if (instance) reset(draft, instance);
    clearedAny ||= instance !== undefined;
  }
  if (clearedAny) reopen(draft);
}

/** A finished run queues again, so that `maxActiveRuns` holds for it too. */
function reopen(draft: Draft): void {
  draft.updateRun({ verdict: null, failure: null });
  if (isFinished(draft.run.state)) draft.updateRun({ state: "queued", endedAt: null });
}

export function mark(draft: Draft, target: Instance, state: MarkedState, by: string): void {
  const message = `Marked ${state} by ${by}.`;
  const isOwed = (leaf: Instance): boolean =>
    leaf !== target && !isFinished(leaf.state) && hasSetupToTearDown(draft, leaf);
  const all = leavesOf(draft, target);
  // Elements that succeeded keep their work, unless there are no others that the mark could mean.
  const others = all.filter((leaf) => leaf.state !== "success");
  const leaves = (others.length > 0 ? others : all).filter((leaf) => leaf.state !== state && !isOwed(leaf));
  for (const leaf of leaves) {
    const patch = state === "failed" ? { failure: { name: MARKED, message } } : { note: message };
    conclude(draft, draft.instance(leaf) ?? leaf, state, patch);
  }
  if (leaves.length === 0 || draft.run.verdict) return;
  reviewContainers(draft);
  if (state !== "failed") resetUpstreamFailed(draft, leaves);
  if (!isFinished(draft.run.state)) return;
  if (draft.total("unfinished") > 0) reopen(draft);
  else draft.updateRun({ state: outcomeOfTasks(draft) });
}

/** What failed only because of the marked task gets its turn after all. */
function resetUpstreamFailed(draft: Draft, marked: readonly InstanceId[]): void {
  const reached = new Map(marked.map((id) => [instanceName(id), id]));
  for (const id of reached.values()) {
    const container = containerOf(draft.spec(id), id);
    if (container) reached.set(instanceName(container), container);
    for (const { instance } of downstreamOf(draft, id)) {
      if (instance.state !== "upstream_failed") continue;
      reset(draft, instance);
      reached.set(instanceName(instance), instance);
    }
  }
}
