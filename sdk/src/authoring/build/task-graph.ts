import type { Choice } from "@zonda/core/dags";
import { atCallSite, DagError } from "../errors.ts";
import { linkGroupInputs } from "./airflow-rules.ts";
import { DeclaredGraph } from "./declared-graph.ts";
import type { DagDefinition } from "./definition.ts";
import { expandGroups } from "./expand-groups.ts";
import type { BuiltTask, Link, TaskGraph, TaskNode } from "./nodes.ts";
import { RefCollector } from "./ref-collector.ts";
import { readReturned } from "./returned.ts";
import { runBuilder } from "./run-builder.ts";
import { airflowOrder, topologicalOrder } from "./topological-order.ts";

export function taskGraphOf(dag: DagDefinition): TaskGraph {
  dag.taskGraph ??= build(dag);
  return dag.taskGraph;
}

function build(dag: DagDefinition): TaskGraph {
  const graph = new DeclaredGraph(dag);
  atCallSite(dag.site, `DAG "${dag.id}"`, () => new RefCollector(graph).takeNotifiers(dag));
  const result = runBuilder(graph, { within: [] }, dag.build);
  const returned = atCallSite(dag.site, `DAG "${dag.id}"`, () => readReturned(result, graph));
  const nodes = [...graph.nodes.values()];
  const edges = expandGroups(nodes);
  if (dag.rules) linkGroupInputs(edges);
  const choices = new Map<TaskNode, Set<Choice>>();
  for (const [to, links] of edges) {
    for (const [from, link] of links) {
      checkEdge(from, to, link, dag);
      const branch = from.map?.result ?? from;
      for (const value of link.when ?? []) choices.set(branch, (choices.get(branch) ?? new Set<Choice>()).add(value));
    }
  }
  const tasks = (dag.rules ? airflowOrder : topologicalOrder)(edges).map((task): [string, BuiltTask] => {
    const upstream = Array.from(edges.get(task) ?? [], ([from, { label, when }]) => ({ from: from.id, label, when }));
    return [task.id, { ...task, upstream, choices: choices.get(task) }];
  });
  return { tasks: new Map(tasks), groups: nodes.filter((node) => node.type === "group"), ...returned };
}

function checkEdge(from: TaskNode, to: TaskNode, { when, site }: Link, { rules }: DagDefinition): void {
  const refuse = (reason: string): never => {
    throw new DagError(`"${to.id}" can't follow "${from.id}"${reason}`, site);
  };
  if (from.teardownOf && !to.teardownOf) {
    refuse(", which is a teardown: only another teardown can. Put it after the tasks that the teardown waits for.");
  }
  if (from.operation?.onlyBranches && !when) {
    refuse(` with a plain edge: ${from.operation.kind}() skips nothing by itself. Use .is(true) or .is(false).`);
  }
  if (from.mappedBy && from.mappedBy !== to.mappedBy && !rules) {
    refuse(`, which is inside the mapped group "${from.mappedBy.id}". Follow the group, or use the group's .output.`);
  }
  if (from === to.mappedBy) refuse(", the mapped group that holds it: that is a cycle.");
}
