import type { TaskSpec } from "../dags/manifest.ts";
import { UNMAPPED } from "../runs/execution.ts";
import { isElement } from "./related-instances.ts";
import type { Instance } from "./rows.ts";
import type { RunSnapshot } from "./snapshot.ts";

/**
 * Everything that these follow. An element or a copy has no edge to what made its list, and would not wait for that. So
 * where a list may be made anew, the whole of its map is among them.
 */
export function above({ graph, instances }: RunSnapshot, from: readonly Instance[]): Instance[] {
  const specOf = ({ taskId }: Instance): TaskSpec => graph.node(taskId).spec;
  const reached = new Set<string>();
  const passed = new Set(from.map(({ taskId }) => taskId));
  const reach = (taskId: string): void => void (reached.add(taskId), passed.add(taskId));
  for (const one of from) if (isElement(specOf(one), one) && specOf(one).upstream.length > 0) reach(one.taskId);
  for (const taskId of passed) {
    const { spec, members } = graph.node(taskId);
    for (const edge of spec.upstream) reach(edge.from);
    for (const member of members) passed.add(member.spec.id);
    if (spec.mappedBy !== undefined && graph.node(spec.mappedBy).spec.upstream.length > 0) reach(spec.mappedBy);
  }

  // Inside a group whose list stays, a task follows only those of its own copy.
  const copies = new Map<string | undefined, Set<number>>();
  for (const one of from) {
    const { mappedBy, id } = specOf(one);
    if (one.mapIndex !== UNMAPPED)
      copies.set(mappedBy ?? id, (copies.get(mappedBy ?? id) ?? new Set<number>()).add(one.mapIndex));
  }
  return [...instances.values()].filter(
    (one) => !one.removed && reached.has(one.taskId) && (copies.get(specOf(one).mappedBy)?.has(one.mapIndex) ?? true),
  );
}
