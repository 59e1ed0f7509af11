import type { TriggerRule } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import type { DeclaredGraph } from "./declared-graph.ts";
import type { Edges } from "./expand-groups.ts";
import type { Node, Placement, TaskNode } from "./nodes.ts";
import { boolean, dateOrText, oneOf, options } from "./readers.ts";
import { RefCollector } from "./ref-collector.ts";

/** The options of a task that need `rules: "airflow"`. */
export const AIRFLOW_READERS = {
  role: oneOf(["setup", "teardown"]),
  failsRun: boolean,
  dates: options({ start: dateOrText, end: dateOrText }),
};

type Given = Pick<TaskNode, keyof typeof AIRFLOW_READERS> & { teardownOf?: unknown; triggerRule?: TriggerRule };

export function refuseOtherRules({ dag }: DeclaredGraph, given: Given): void {
  const needsRules = (["role", "failsRun", "dates"] as const).find((name) => given[name] !== undefined);
  if (!dag.rules && needsRules) throw invalid(`${needsRules} needs rules: "airflow" among the DAG's options.`);
  if (dag.rules && given.teardownOf !== undefined) {
    throw invalid(
      'under rules: "airflow", give the two tasks role: "setup" and role: "teardown" in place of teardownOf.',
    );
  }
  if (given.role !== "teardown" && given.failsRun !== undefined) throw invalid('failsRun needs role: "teardown".');
  if (given.role === "teardown" && given.triggerRule !== undefined)
    throw invalid("a teardown can't have a triggerRule.");
}

/** An edge may leave a task of a mapped group, but a Ref to that task is typed as the output of one copy. */
export function refuseOutputOfCopies(sources: Iterable<Node>, { mappedBy }: Placement): void {
  for (const { id, mappedBy: group } of sources) {
    if (!group || group === mappedBy) continue;
    throw invalid(`"${id}" is inside the mapped group "${group.id}". Put it in after, or use the group's .output.`);
  }
}

export function inputsOf(graph: DeclaredGraph, over: unknown): string[] | undefined {
  const refs = new RefCollector(graph);
  refs.take(over, "over");
  return refs.nodes.size > 0 || Array.isArray(over) ? Array.from(refs.nodes, ({ id }) => id) : undefined;
}

/** As in Airflow, the first tasks of a mapped group follow what made its list, and their trigger rules count that. */
export function linkGroupInputs(edges: Edges): void {
  for (const [{ mappedBy }, links] of edges) {
    if (!mappedBy || [...links.keys()].some((from) => from.mappedBy === mappedBy)) continue;
    for (const [from, link] of edges.get(mappedBy) ?? []) {
      if (mappedBy.map?.inputs?.includes(from.id) && !links.has(from)) links.set(from, link);
    }
  }
}
