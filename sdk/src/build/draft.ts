import { LIMITS } from "@zonda/core/limits";
import type { TriggerRule } from "@zonda/core/trigger-rules";
import type { Blueprint } from "./blueprint.ts";
import { type CallSite, invalid } from "./mistake.ts";
import type { Policy } from "./policy.ts";
import type { UserFunction } from "./readers.ts";

/** An edge as the user wrote it: either end may be a group. */
export interface Link {
  label?: string;
  site: CallSite;
  /** A later link has a higher number. */
  order: number;
}

interface NodeBase {
  id: string;
  site: CallSite;
  /** The groups that hold it, outermost first. */
  within: readonly GroupNode[];
  /** By the node that each comes from. */
  links: Map<Node, Link>;
}

export interface TaskNode extends NodeBase {
  type: "task";
  description?: string;
  triggerRule: TriggerRule;
  policy: Policy;
  input: unknown;
  body?: UserFunction;
}

export interface GroupNode extends NodeBase {
  type: "group";
  /** At any depth. */
  tasks: TaskNode[];
}

export type Node = TaskNode | GroupNode;

export const TOO_MANY_EDGES = `the DAG has more than the limit of ${LIMITS.edgesPerDag} edges. Join the two sides through one task with no body.`;

/** A DAG while its build function runs. */
export class Draft {
  readonly dag: Blueprint;
  /** Tasks and groups share their ids. */
  readonly nodes = new Map<string, Node>();
  readonly #counts = { task: 0, group: 0 };
  #linkCount = 0;

  constructor(dag: Blueprint) {
    this.dag = dag;
  }

  add(node: Node): void {
    const rival = this.nodes.get(node.id);
    if (rival)
      throw invalid(
        `the DAG "${this.dag.id}" already has a ${rival.type} with this id. Duplicate ids are not allowed.`,
      );
    if (++this.#counts[node.type] > LIMITS.tasksPerDag) {
      throw invalid(`the DAG "${this.dag.id}" has more than the limit of ${LIMITS.tasksPerDag} ${node.type}s.`);
    }
    this.nodes.set(node.id, node);
    if (node.type === "task") for (const group of node.within) group.tasks.push(node);
  }

  link(from: Node, to: Node, label: string | undefined, site: CallSite): void {
    const known = to.links.get(from);
    if (known) {
      known.label = label ?? known.label;
      return;
    }
    if (++this.#linkCount > LIMITS.edgesPerDag) throw invalid(TOO_MANY_EDGES);
    to.links.set(from, { label, site, order: this.#linkCount });
  }
}
