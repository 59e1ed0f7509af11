import { isResuming } from "../dags/wait.ts";
import { type InstanceId, instanceName } from "../runs/execution.ts";
import { isFinished, type TaskState } from "../runs/states.ts";
import { setupsAndTeardownsOf, tasksOfGroup } from "./airflow/clearing.ts";
import { above } from "./clear-upstream.ts";
import { containerOf, downstreamOf, leavesOf, type RunView } from "./related-instances.ts";
import type { Instance } from "./rows.ts";
import type { RunSnapshot } from "./snapshot.ts";
import { endsOf, instancesBetween, isSetUp, isTornDown } from "./teardown.ts";

export interface ClearScope {
  /** Every task, if absent. */
  taskIds?: ReadonlySet<string>;
  /** Only this element of the tasks above. */
  mapIndex?: number;
  upstream?: boolean;
  downstream?: boolean;
  /** Of those, only what failed and what went on from such a failure. */
  onlyFailed?: boolean;
  /** What went on from a failed task that the run's version no longer has. */
  stale?: readonly InstanceId[];
}

const FAILED = new Set<TaskState>(["failed", "upstream_failed", "cancelled"]);

export function hasFailed({ state }: Instance): boolean {
  return FAILED.has(state);
}

/** What a clear resets, in the graph's order. A mapped task stands for all of its elements, which are made anew. */
export function selectForClear(
  run: RunSnapshot,
  { taskIds, mapIndex, upstream, downstream, onlyFailed, stale = [] }: ClearScope,
): Instance[] {
  const matches = [...run.instances.values()].filter(
    (instance) =>
      !instance.removed &&
      (taskIds?.has(instance.taskId) ?? true) &&
      (mapIndex ?? instance.mapIndex) === instance.mapIndex,
  );
  const reached = new Set(downstream ? [...matches, ...below(run, matches, () => true)] : matches);
  if (upstream) for (const instance of above(run, matches)) reached.add(instance);
  let wanted = [...reached];
  if (onlyFailed) {
    const failed = outermost(run, wanted)
      .flatMap((instance) => leavesOf(run, instance))
      .filter(hasFailed);
    const isReached = (id: Instance): boolean => [id, ...containersOf(run, id)].some((one) => reached.has(one));
    const others = [...staleAfter(run, failed), ...stale.flatMap((id) => run.instance(id) ?? [])];
    wanted = [...failed, ...others.filter(isReached)];
  }
  wanted = wanted.filter(isTouched);
  if (run.graph.manifest.rules) wanted = [...wanted, ...setupsAndTeardownsOf(run, wanted).filter(isTouched)];
  return withScopes(run, wanted, (setup, isGone) =>
    isGone ? [setup] : leavesOf(run, setup).filter((leaf) => isFinished(leaf.state) && !isSetUp(leaf)),
  );
}

/**
 * What has gone on from these, and is out of date once they run again. A mark has computed nothing, and whether a
 * teardown runs again is for its scope to say.
 */
export function staleAfter(view: RunView, from: readonly Instance[]): Instance[] {
  const mayBeStale = (instance: Instance): boolean => {
    const { teardownOf, role } = view.graph.node(instance.taskId).spec;
    return teardownOf === undefined && role !== "teardown" && !isMarked(instance);
  };
  return below(view, from, mayBeStale).filter(isTouched);
}

export const MARK_NOTE = "Marked ";

function isMarked({ note, returned }: Instance): boolean {
  return !returned && (note?.startsWith(MARK_NOTE) ?? false);
}

/**
 * Adds what these need in order to run again: the teardowns around them, and what `redo` gives of each setup whose work
 * is gone, or was never done. Each of those may stand in another scope. The result is in the graph's order.
 */
export function withScopes(
  view: RunView,
  instances: readonly Instance[],
  redo: (setup: Instance, isGone: boolean) => Instance[] = (setup, isGone) => (isGone ? [setup] : []),
): Instance[] {
  const chosen = new Set(instances);
  const seen = new Set<string>();
  for (const instance of chosen) {
    for (const { scope, role } of view.graph.node(instance.taskId).roles) {
      const { setup, teardown } = endsOf(view, instance, scope);
      if (role === "teardown" || !setup || !teardown) continue;
      const visit = `${role} ${instanceName(teardown)}`;
      if (seen.has(visit)) continue;
      seen.add(visit);
      const isGone = isTornDown(teardown);
      const needed = isGone || (role !== "setup" && !isSetUp(setup)) ? redo(setup, isGone) : [];
      // What is under way does not go on beside a setup that runs again.
      const underWay = role === "setup" ? instancesBetween(view, instance, scope).filter(isUnderWay) : [];
      for (const one of [teardown, ...needed, ...underWay]) if (isTouched(one)) chosen.add(one);
    }
  }
  return outermost(view, [...chosen]).sort((a, b) => a.position - b.position || a.mapIndex - b.mapIndex);
}

/** A setup among these, or inside one, whose work still stands. To clear it would set up twice and tear down once. */
export function findSetupNotTornDown(
  view: RunView,
  chosen: readonly Instance[],
): { setup: Instance; teardown: Instance } | undefined {
  for (const setup of chosen.flatMap((instance) => leavesOf(view, instance))) {
    for (const { scope, role } of setup.returned ? view.graph.node(setup.taskId).roles : []) {
      const teardown = role === "setup" && endsOf(view, setup, scope).teardown;
      if (teardown && !isFinished(teardown.state)) return { setup, teardown };
    }
  }
  return undefined;
}

function isTouched({ state, startedAt }: Instance): boolean {
  return state !== "pending" || startedAt !== null;
}

function isUnderWay(instance: Instance): boolean {
  return instance.state === "running" || instance.state === "waiting" || isResuming(instance);
}

function below(view: RunView, from: readonly Instance[], passes: (instance: Instance) => boolean): Instance[] {
  const reached = new Set<Instance>();
  // What is below a mapped task is below each of its elements, though the other elements are not.
  const passed = new Set(from.flatMap((instance) => [instance, ...tasksOfGroup(view, instance)]));
  for (const instance of passed) {
    for (const container of containersOf(view, instance)) passed.add(container);
    for (const { instance: next } of downstreamOf(view, instance)) {
      if (!passes(next)) continue;
      reached.add(next);
      for (const one of [next, ...tasksOfGroup(view, next)]) passed.add(one);
    }
  }
  return [...reached];
}

/** Those that are inside no other of them. */
export function outermost(view: RunView, instances: readonly Instance[]): Instance[] {
  const all = new Set(instances);
  return [...all].filter((instance) => !containersOf(view, instance).some((container) => all.has(container)));
}

export function containersOf(view: RunView, id: InstanceId): Instance[] {
  const containerId = containerOf(view.graph.node(id.taskId).spec, id);
  const container = containerId && view.instance(containerId);
  return container ? [container, ...containersOf(view, container)] : [];
}
