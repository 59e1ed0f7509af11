import type { OutputSpec } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { encode, findFault, isPlainObject } from "@zonda/core/values";
import { mapLeaves } from "../../templates/leaves.ts";
import type { DeclaredGraph } from "./declared-graph.ts";
import { Task } from "./handles.ts";
import type { TaskGraph } from "./nodes.ts";
import { RefCollector } from "./ref-collector.ts";
import { describeRef, type Target, targetOf } from "./refs.ts";

const NAME = "what the builder returns";

/** Tasks and Refs, alone or in objects and lists, are the DAG's output. With anything else that can't be stored, it has none. */
export function readReturned(returned: unknown, graph: DeclaredGraph): Pick<TaskGraph, "output" | "returnedTasks"> {
  const named = isPlainObject(returned) ? Object.entries(returned) : [];
  const returnedTasks = new Map(named.flatMap(([name, task]) => (task instanceof Task ? [[name, task.id]] : [])));
  let hasRefs = false;
  const constants = mapLeaves(returned, (leaf) => {
    if (!targetOf(refOf(leaf))) return leaf;
    hasRefs = true;
    return null;
  });
  return { returnedTasks, output: hasRefs && !findFault(constants) ? specOf(returned, graph) : undefined };
}

function refOf(leaf: unknown): unknown {
  return leaf instanceof Task ? leaf.output : leaf;
}

function specOf(value: unknown, graph: DeclaredGraph): OutputSpec {
  if (Array.isArray(value)) return { type: "list", items: Array.from(value, (item) => specOf(item, graph)) };
  if (isPlainObject(value)) {
    return { type: "object", fields: Object.entries(value).map(([name, field]) => [name, specOf(field, graph)]) };
  }
  const ref = refOf(value);
  const target = targetOf(ref);
  if (!target) return { type: "constant", data: encode(value, NAME) };
  new RefCollector(graph).take(ref, NAME);
  return sourceOf(target, graph);
}

function sourceOf(target: Target, graph: DeclaredGraph): OutputSpec {
  const [{ origin }, path] = [target, [...target.path]];
  if (origin.type === "output") {
    const group = graph.nodes.get(origin.taskId)?.mappedBy;
    if (!group) return { type: "task", taskId: origin.taskId, path };
    throw invalid(
      `${NAME} holds "${origin.taskId}", which is inside the mapped group "${group.id}". Return the group.`,
    );
  }
  if (origin.type === "params") return { type: "params", path };
  if (origin.type === "run" && path.length > 0 && path[0] !== "url") return { type: "run", path };
  throw invalid(
    `${NAME} holds ${describeRef(target)}, which is not stored whole with a run. Have a task return it, and return that task.`,
  );
}
