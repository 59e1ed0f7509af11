import type { Choice } from "../../dags/manifest.ts";
import { UNMAPPED } from "../../runs/execution.ts";
import type { TaskState } from "../../runs/states.ts";
import type { RunView } from "../related-instances.ts";
import type { Instance } from "../rows.ts";
import type { TaskNode } from "../task-node.ts";
import { reachable } from "./relatives.ts";
import { instancesSeen } from "./watchers.ts";

const PAST_SKIPPING = new Set<TaskState>(["running", "success", "failed", "cancelled", "skipped"]);

/** A branch skips the tasks right below it that it did not choose, unless they also follow one that it did. */
export function skipsOfBranch({ downstream }: TaskNode, chosen: readonly Choice[] | null | undefined): string[] | null {
  if (!chosen) return null;
  const taken = downstream.filter(({ edge }) => edge.when?.some((choice) => chosen.includes(choice)));
  const followed = taken.map(({ node }) => node);
  const spared = new Set([...followed, ...reachable(followed, "below")]);
  return downstream.flatMap(({ node, edge }) => (edge.when && !spared.has(node) ? node.spec.id : []));
}

/**
 * What a success skips there and then, however far below. The tasks right below it are also skipped whenever they are
 * judged, and so after a clear too. Only those are within the reach of an element, or if they map over a fixed list.
 */
export function skippedAtOnce(view: RunView, done: Instance): Instance[] {
  if (done.mapIndex !== UNMAPPED) return [];
  const { graph } = view;
  return (done.skips ?? [])
    .flatMap((taskId) => graph.nodes.get(taskId) ?? [])
    .filter(({ spec }) => graph.node(spec.mappedBy ?? spec.id).spec.map?.over?.length !== 0)
    .flatMap((node) => instancesSeen(view, done, node))
    .filter(({ state, children }) => !PAST_SKIPPING.has(state) && !children);
}
