import { invalid } from "@zonda/core/errors";
import { mapLeaves } from "../../templates/leaves.ts";
import { operationOf } from "../operators/operation.ts";
import { eachLeaf } from "../text/pieces.ts";
import type { DeclaredGraph } from "./declared-graph.ts";
import { Edge, Task } from "./handles.ts";
import type { Node } from "./nodes.ts";
import { mapNotifiers, type Notifiers } from "./notifiers.ts";
import { describeRef, targetOf } from "./refs.ts";

export const ONLY_FOR_PYTHON =
  "only pythonTask() can read an element of pythonElements(). Give over the list itself, such as a task's .output.";

/** Gathers the tasks whose outputs one task refers to. */
export class RefCollector {
  readonly nodes = new Set<Node>();
  readonly #graph: DeclaredGraph;
  readonly #mapId: string | undefined;

  /** `mapId` is the map or the mapped group whose item the task may use. */
  constructor(graph: DeclaredGraph, mapId?: string) {
    this.#graph = graph;
    this.#mapId = mapId;
  }

  /** Gives a copy, so that a later change to the value can't add a Ref that has no edge. */
  take(value: unknown, name: string): unknown {
    eachLeaf(value, (leaf) => this.#note(leaf, name));
    return mapLeaves(value, (leaf) => leaf);
  }

  takeNotifiers<T extends Notifiers>(owner: T): T {
    return mapNotifiers(owner, (operation, name) => ({ ...operation, args: this.take(operation.args, name) }));
  }

  #note(leaf: unknown, name: string): void {
    refuseHandle(leaf, name);
    const target = targetOf(leaf);
    if (!target) return;
    const { dag, origin } = target;
    if (dag && dag !== this.#graph.dag) {
      throw invalid(`${name} holds ${describeRef(target)} of another DAG, "${dag.id}". A Ref can't leave its DAG.`);
    }
    if (origin.type === "item" && origin.taskId !== this.#mapId) {
      throw invalid(`${name} holds the item of "${origin.taskId}", which exists only inside that mapped group.`);
    }
    const mapped = origin.type === "item" && this.#graph.nodes.get(origin.taskId);
    if (mapped && mapped.type === "task" && mapped.map?.isExpandedByPython) throw invalid(ONLY_FOR_PYTHON);
    const source = origin.type === "output" && this.#graph.nodes.get(origin.taskId);
    if (source) this.nodes.add(source);
  }
}

/** What stands for work, and so has no value. */
export function refuseHandle(leaf: unknown, name: string): void {
  if (leaf instanceof Task) throw invalid(`${name} holds the task "${leaf.id}" itself. Did you mean its .output?`);
  if (leaf instanceof Edge)
    throw invalid(`${name} holds a group or an edge. Put it in after, or use a task's .output.`);
  if (operationOf(leaf)) throw invalid(`${name} holds an operator. Give it to a task, and use that task's .output.`);
}
