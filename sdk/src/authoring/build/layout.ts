import type { Choice, EdgeSpec } from "@zonda/core/dags/manifest";
import type { Blueprint } from "./blueprint.ts";
import { Draft, type GroupNode, type Link, type TaskNode } from "./draft.ts";
import { blaming, DagError } from "./mistake.ts";
import { inOrder } from "./order.ts";
import { runBuilder } from "./run-builder.ts";
import { Sources } from "./sources.ts";
import { spellOut } from "./spell-out.ts";

export interface BuiltTask extends Omit<TaskNode, "links"> {
  upstream: EdgeSpec[];
  /** The values that the edges which leave it, or the mapped group whose result it is, depend on. */
  choices?: ReadonlySet<Choice>;
  /** A stub in a mapped group is given its copy's `item`, as the body of a map is. */
  isStub?: boolean;
}

/** What a DAG's build function made. */
export interface Layout {
  /** By id, each after its upstream tasks, and the tasks of a mapped group right after it. */
  tasks: ReadonlyMap<string, BuiltTask>;
  groups: readonly GroupNode[];
}

export function layoutOf(dag: Blueprint): Layout {
  dag.layout ??= build(dag);
  return dag.layout;
}

function build(dag: Blueprint): Layout {
  const draft = new Draft(dag);
  blaming(dag.site, `DAG "${dag.id}"`, () => new Sources(draft).takeNotifiers(dag));
  runBuilder(draft, { within: [] }, dag.build);
  const nodes = [...draft.nodes.values()];
  const edges = spellOut(nodes);
  const choices = new Map<TaskNode, Set<Choice>>();
  for (const [to, links] of edges) {
    for (const [from, link] of links) {
      checkEdge(from, to, link);
      const branch = from.map?.result ?? from;
      for (const value of link.when ?? []) choices.set(branch, (choices.get(branch) ?? new Set<Choice>()).add(value));
    }
  }
  const tasks = inOrder(edges).map((task): [string, BuiltTask] => {
    const upstream = Array.from(edges.get(task) ?? [], ([from, { label, when }]) => ({ from: from.id, label, when }));
    return [task.id, { ...task, upstream, choices: choices.get(task) }];
  });
  return { tasks: new Map(tasks), groups: nodes.filter((node) => node.type === "group") };
}

function checkEdge(from: TaskNode, to: TaskNode, { when, site }: Link): void {
  const refuse = (reason: string): never => {
    throw new DagError(`"${to.id}" can't follow "${from.id}"${reason}`, site);
  };
  if (from.teardownOf) refuse(", which is a teardown. Put it after the tasks that the teardown waits for.");
  if (from.operation?.onlyBranches && !when) {
    refuse(` with a plain edge: ${from.operation.kind}() skips nothing by itself. Use .is(true) or .is(false).`);
  }
  if (from.mappedBy && from.mappedBy !== to.mappedBy) {
    refuse(`, which is inside the mapped group "${from.mappedBy.id}". Follow the group, or use the group's .output.`);
  }
  if (from === to.mappedBy) refuse(", the mapped group that holds it: that is a cycle.");
}
