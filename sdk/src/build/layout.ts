import type { EdgeSpec } from "@zonda/core/manifest";
import type { Blueprint } from "./blueprint.ts";
import { Draft, type GroupNode, type TaskNode } from "./draft.ts";
import { inOrder } from "./order.ts";
import { runBuilder } from "./run-builder.ts";
import { spellOut } from "./spell-out.ts";

export interface BuiltTask extends Omit<TaskNode, "links"> {
  upstream: EdgeSpec[];
}

/** What a DAG's build function made. */
export interface Layout {
  /** By id, each after its upstream tasks. */
  tasks: ReadonlyMap<string, BuiltTask>;
  groups: readonly GroupNode[];
}

export function layoutOf(dag: Blueprint): Layout {
  dag.layout ??= build(dag);
  return dag.layout;
}

function build(dag: Blueprint): Layout {
  const draft = new Draft(dag);
  runBuilder(draft, [], dag.build);
  const nodes = [...draft.nodes.values()];
  const edges = spellOut(nodes);
  const tasks = inOrder(edges).map((task): [string, BuiltTask] => {
    const upstream = Array.from(edges.get(task) ?? [], ([from, { label }]) => ({ from: from.id, label }));
    return [task.id, { ...task, upstream }];
  });
  return { tasks: new Map(tasks), groups: nodes.filter((node) => node.type === "group") };
}
