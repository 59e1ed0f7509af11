import type { Graph } from "./graph.ts";

/** The waits that come before this task, however far. It is not given an event that one of them took. */
export function waitsUpstreamOf(graph: Graph, taskId: string): string[] {
  const sourcesOf = (id: string | undefined): string[] =>
    id === undefined ? [] : graph.node(id).spec.upstream.map(({ from }) => from);
  const upstream = new Set([...sourcesOf(taskId), ...sourcesOf(graph.node(taskId).spec.mappedBy)]);
  for (const id of upstream) {
    for (const source of sourcesOf(id)) upstream.add(source);
    for (const { spec } of graph.node(id).members) upstream.add(spec.id);
  }
  return [...upstream].filter((id) => graph.node(id).spec.waiting);
}
