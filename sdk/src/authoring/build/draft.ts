import { LIMITS } from "@zonda/core/limits";
import type { Choice } from "@zonda/core/dags/manifest";
import type { TriggerRule } from "@zonda/core/dags/trigger-rules";
import type { Operation } from "../operators/operation.ts";
import type { Blueprint } from "./blueprint.ts";
import { type CallSite, invalid } from "./mistake.ts";
import type { Policy } from "./policy.ts";
import type { UserFunction } from "./readers.ts";

/** What the user means by a task, a group or an edge in `after` or `chain`. The rest is for the edges that leave it. */
export interface End {
  node: Node;
  label?: string;
  when?: Choice[];
}

/** An edge as the user wrote it: either end may be a group. */
export interface Link extends Omit<End, "node"> {
  site: CallSite;
  /** A later link has a higher number. */
  order: number;
}

export interface Place {
  id: string;
  site: CallSite;
  /** The plain groups that hold it, outermost first. */
  within: readonly GroupNode[];
  /** The mapped group that holds it. */
  mappedBy?: TaskNode;
}

interface NodeBase extends Place {
  /** By the node that each comes from. */
  links: Map<Node, Link>;
}

export interface TaskNode extends NodeBase {
  type: "task";
  description?: string;
  triggerRule: TriggerRule;
  policy: Policy;
  input: unknown;
  /** Absent for a task with no body, and for a mapped group. */
  operation?: Operation;
  outlets?: string[];
  teardownOf?: TaskNode;
  map?: Mapping;
}

export interface Mapping {
  /** A Ref, or a list that may hold some. */
  over: unknown;
  concurrency?: number;
  label?: UserFunction;
  /** For a mapped group, the task whose copies give its output. */
  result?: TaskNode;
}

export interface GroupNode extends NodeBase {
  type: "group";
  /** At any depth. A mapped group stands for the tasks inside it. */
  tasks: TaskNode[];
}

export type Node = TaskNode | GroupNode;

export const TOO_MANY_EDGES = `the DAG has more than the limit of ${LIMITS.edgesPerDag} edges. Join the two sides through one task with no body.`;

/** Two edges between one pair of tasks are one. A plain edge, such as that of an input, does not undo a branch. */
export function eitherOf(a: Choice[] | undefined, b: Choice[] | undefined): Choice[] | undefined {
  return (a ?? b) && [...new Set([...(a ?? []), ...(b ?? [])])];
}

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
    if (node.type !== "task") return;
    for (const group of node.within) if (group.mappedBy === node.mappedBy) group.tasks.push(node);
  }

  link({ node: from, label, when }: End, to: Node, site: CallSite): void {
    const known = to.links.get(from);
    if (known) {
      known.label = label ?? known.label;
      known.when = eitherOf(known.when, when);
      return;
    }
    if (++this.#linkCount > LIMITS.edgesPerDag) throw invalid(TOO_MANY_EDGES);
    to.links.set(from, { label, when, site, order: this.#linkCount });
  }
}
