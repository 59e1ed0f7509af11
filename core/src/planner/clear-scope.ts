import type { InstanceId } from "../execution.ts";
import { isFinished, type TaskState } from "../states.ts";
import type { Graph } from "./graph.ts";
import { containerOf, downstreamOf, leavesOf, seenFrom, upstreamOf } from "./kin.ts";
import type { Instance } from "./rows.ts";
import type { RunSnapshot } from "./snapshot.ts";

export interface ClearScope {
  /** Every task, if absent. */
  taskIds?: ReadonlySet<string>;
  /** Only this element of the tasks above. */
  mapIndex?: number;
  downstream?: boolean;
  onlyFailed?: boolean;
}

const FAILED = new Set<TaskState>(["failed", "upstream_failed", "cancelled"]);

/** What a clear resets, in the graph's order. A mapped task stands for all of its elements, which are made anew. */
export function selectForClear(
  run: RunSnapshot,
  { taskIds, mapIndex, downstream, onlyFailed }: ClearScope,
): Instance[] {
  const matches = [...run.instances.values()].filter(
    (instance) =>
      !instance.removed &&
      (taskIds?.has(instance.taskId) ?? true) &&
      (mapIndex ?? instance.mapIndex) === instance.mapIndex,
  );
  const reached = downstream ? withDownstream(run, matches) : matches;
  const wanted = onlyFailed
    ? reached.flatMap((instance) => leavesOf(run, instance)).filter(({ state }) => FAILED.has(state))
    : reached;
  const chosen = new Set(wanted.filter(({ state }) => state !== "pending"));
  for (const instance of setupsAndTeardowns(run, [...chosen])) if (instance.state !== "pending") chosen.add(instance);
  return [...chosen]
    .filter((instance) => !containersOf(run, instance).some((container) => chosen.has(container)))
    .sort((a, b) => a.position - b.position || a.mapIndex - b.mapIndex);
}

/** A setup among these, or inside one, whose work still stands. To clear it would set up twice and tear down once. */
export function findStandingSetup(
  run: RunSnapshot,
  chosen: readonly Instance[],
): { setup: Instance; teardown: Instance } | undefined {
  const teardowns = run.graph.manifest.tasks.filter(({ teardownOf }) => teardownOf !== undefined);
  for (const setup of chosen.flatMap((instance) => leavesOf(run, instance))) {
    if (setup.state !== "success" || !setup.returned) continue;
    for (const { id, teardownOf } of teardowns) {
      const teardown = teardownOf === setup.taskId && run.instance(seenFrom(run.graph, setup, id));
      if (teardown && !isFinished(teardown.state)) return { setup, teardown };
    }
  }
  return undefined;
}

function withDownstream(run: RunSnapshot, from: readonly Instance[]): Instance[] {
  const reached = new Set(from);
  // What is below a mapped task is below each of its elements, though the other elements are not.
  const passed = new Set(from);
  for (const instance of passed) {
    for (const container of containersOf(run, instance)) passed.add(container);
    for (const below of downstreamOf(run, instance)) {
      reached.add(below.instance);
      passed.add(below.instance);
    }
  }
  return [...reached];
}

function containersOf(run: RunSnapshot, id: InstanceId): Instance[] {
  const containerId = containerOf(run.graph.node(id.taskId).spec, id);
  const container = containerId && run.instance(containerId);
  return container ? [container, ...containersOf(run, container)] : [];
}

/** A task between a setup and its teardown needs the teardown again, and the setup too if its work was torn down. */
function setupsAndTeardowns(run: RunSnapshot, chosen: readonly Instance[]): Instance[] {
  const { graph } = run;
  const found = new Set<Instance>();
  for (const { spec } of graph.nodes.values()) {
    if (spec.teardownOf === undefined) continue;
    const between = tasksBetween(graph, spec.teardownOf, spec.id);
    for (const instance of chosen) {
      if (![instance, ...containersOf(run, instance)].some(({ taskId }) => between.has(taskId))) continue;
      const teardown = run.instance(seenFrom(graph, instance, spec.id));
      if (!teardown) continue;
      const setup = upstreamOf(run, teardown, spec.teardownOf);
      found.add(teardown);
      if (setup && (teardown.startedAt || isFinished(teardown.state))) found.add(setup);
    }
  }
  return [...found];
}

/** The setup, and what is both below it and above the teardown. */
function tasksBetween(graph: Graph, setup: string, teardown: string): Set<string> {
  const below = new Set([setup]);
  for (const id of below) for (const { node } of graph.node(id).downstream) below.add(node.spec.id);
  const between = new Set([teardown]);
  for (const id of between) for (const { from } of graph.node(id).spec.upstream) if (below.has(from)) between.add(from);
  between.delete(teardown);
  return between;
}
