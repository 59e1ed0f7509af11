import { isResuming } from "../dags/wait.ts";
import { UNMAPPED } from "../runs/execution.ts";
import { isFinished } from "../runs/states.ts";
import { endAttempt } from "./attempts.ts";
import { countUpstream, countsAsFailure, update } from "./counters.ts";
import type { Draft } from "./draft.ts";
import { create, remove } from "./instances.ts";
import { checkParams } from "./lifecycle.ts";
import { childrenOf, unstartedState } from "./related-instances.ts";
import { resume } from "./resumes.ts";
import type { Instance } from "./rows.ts";
import { heldCheck } from "./running-totals.ts";
import { queueHeldCheck } from "./waits.ts";

/** Makes the run's instances match its graph. Tasks are matched by id, and keep their state if they keep their shape. */
export function adoptVersion(draft: Draft, versionId: string): void {
  const isNew = draft.run.revision === 0;
  if (!isNew && draft.run.versionId === versionId) return;
  draft.updateRun({ versionId, paramsChecked: false, ...(!isNew && { slasChecked: draft.graph.slas.length }) });

  // Mapped tasks first, since their elements stand or fall with them.
  const existing = draft.allInstances().sort((a, b) => a.mapIndex - b.mapIndex);
  for (const instance of existing) {
    if (!fits(draft, instance)) remove(draft, instance);
    else if (isResuming(instance)) resume(draft, instance);
    else if (instance.state === "queued" || instance.state === "scheduled") takeBack(draft, instance);
    else if (heldCheck(instance) && !draft.graph.node(instance.taskId).checkLane) queueHeldCheck(draft, instance);
  }

  for (const { spec } of draft.graph.nodes.values()) {
    const copies = spec.mappedBy === undefined ? undefined : elementsOf(draft, spec.mappedBy);
    for (const mapIndex of copies?.map((copy) => copy.mapIndex) ?? [UNMAPPED]) {
      if (!draft.instance({ taskId: spec.id, mapIndex })) create(draft, { taskId: spec.id, mapIndex });
    }
  }
  if (existing.length > 0) for (const instance of draft.allInstances()) recount(draft, instance);
  if (draft.run.state === "running") checkParams(draft);
}

function fits(draft: Draft, instance: Instance): boolean {
  const spec = draft.graph.nodes.get(instance.taskId)?.spec;
  if (!spec) return false;
  if (instance.mapIndex !== UNMAPPED) {
    const mapped = draft.instance({ taskId: spec.mappedBy ?? spec.id, mapIndex: UNMAPPED });
    return instance.mapIndex < (mapped?.children?.total ?? 0);
  }
  if (spec.mappedBy !== undefined) return false;
  const [first] = childrenOf(draft, instance);
  if (first && (first.children !== null) !== (spec.work.type === "group")) return false;
  const isExpanding = instance.executionId !== null && draft.execution(instance.executionId)?.call === "expand";
  const hasBegun = instance.state !== "pending" && (instance.startedAt !== null || !isFinished(instance.state));
  return !hasBegun || (instance.children !== null || isExpanding) === (spec.map !== undefined);
}

/** What has not started is judged again, by the new version's edges and limits. */
function takeBack(draft: Draft, instance: Instance): void {
  const state = unstartedState(draft.spec(instance), instance);
  update(draft, endAttempt(draft, instance, "cancelled", null), { state });
}

function elementsOf(draft: Draft, taskId: string): Instance[] {
  const mapped = draft.instance({ taskId, mapIndex: UNMAPPED });
  return mapped ? childrenOf(draft, mapped) : [];
}

function recount(draft: Draft, instance: Instance): void {
  const { position } = draft.graph.node(instance.taskId);
  const inside = childrenOf(draft, instance);
  const children = instance.children && {
    total: inside.length,
    finished: inside.filter(({ state }) => isFinished(state)).length,
    failed: inside.filter((child) => countsAsFailure(draft.spec(child), child)).length,
  };
  draft.putInstance({ ...instance, position, children, upstream: countUpstream(draft, instance) });
  draft.wantReview(instance);
}
