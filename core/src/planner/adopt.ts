import { isResuming } from "../dags/wait.ts";
import { UNMAPPED } from "../runs/execution.ts";
import { isFinished } from "../runs/states.ts";
import { skipsOfBranch } from "./airflow/skips.ts";
import { endAttempt } from "./attempts.ts";
import { countUpstream, update } from "./counters.ts";
import type { Draft } from "./draft.ts";
import { countsAsFailure } from "./endings.ts";
import { create, remove } from "./instances.ts";
import { checkParams } from "./lifecycle.ts";
import { childrenOf, copyIndexes, unstartedState } from "./related-instances.ts";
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
    for (const mapIndex of spec.mappedBy === undefined ? [UNMAPPED] : copyIndexes(draft, spec.mappedBy)) {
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
  if (spec.mappedBy !== undefined)
    return instance.startedAt === null && copyIndexes(draft, spec.mappedBy)[0] === UNMAPPED;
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

function recount(draft: Draft, instance: Instance): void {
  const node = draft.graph.node(instance.taskId);
  const inside = childrenOf(draft, instance);
  const children = instance.children && {
    total: inside.length,
    finished: inside.filter(({ state }) => isFinished(state)).length,
    failed: inside.filter((child) => countsAsFailure(draft.spec(child), child)).length,
  };
  // A branch that has already chosen keeps its choice in a version with Airflow's rules.
  const skips = instance.skips ?? (node.airflow && !children ? skipsOfBranch(node, instance.chosen) : null);
  draft.putInstance({
    ...instance,
    position: node.position,
    children,
    skips,
    upstream: countUpstream(draft, instance),
  });
  draft.wantReview(instance);
}
