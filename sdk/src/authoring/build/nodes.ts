import type { Choice, EdgeSpec, OutputSpec, TaskSpec, TriggerRule } from "@zonda/core/dags";
import type { AboutOptions } from "../about.ts";
import type { CallSite } from "../errors.ts";
import type { Operation } from "../operators/operation.ts";
import type { Policy } from "./policy.ts";
import type { UserFunction } from "./readers.ts";

/** What the user means by a task, a group or an edge in `after` or `chain`. The rest is for the edges that leave it. */
export interface Endpoint {
  node: Node;
  label?: string;
  when?: Choice[];
}

/** An edge as the user wrote it: either end may be a group. */
export interface Link extends Omit<Endpoint, "node"> {
  site: CallSite;
  /** A later link has a higher number. */
  order: number;
}

export interface Placement {
  id: string;
  site: CallSite;
  /** The plain groups that hold it, outermost first. */
  within: readonly GroupNode[];
  /** The mapped group that holds it. */
  mappedBy?: TaskNode;
}

interface NodeBase extends Placement, AboutOptions {
  /** By the node that each comes from. */
  links: Map<Node, Link>;
  /** Of a group, mapped or not. */
  prefixIds?: boolean;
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
  cache?: TaskSpec["cache"];
  teardownOf?: TaskNode;
  role?: TaskSpec["role"];
  failsRun?: boolean;
  dates?: { start?: string | Date; end?: string | Date };
  map?: Mapping;
}

export interface Mapping {
  /** A Ref, or a list that may hold some. */
  over: unknown;
  /** Under Airflow's rules, the ids of the tasks that `over` refers to. Empty only for a fixed list. */
  inputs?: string[];
  /** `over` is `pythonElements()`. */
  isExpandedByPython?: boolean;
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

export interface BuiltTask extends Omit<TaskNode, "links"> {
  upstream: EdgeSpec[];
  /** The values that the edges which leave it, or the mapped group whose result it is, depend on. */
  choices?: ReadonlySet<Choice>;
  /** A stub in a mapped group is given its copy's `item`, as the body of a map is. */
  isStub?: boolean;
}

/** What a DAG's build function made. */
export interface TaskGraph {
  /** By id, each after its upstream tasks, and the tasks of a mapped group right after it. */
  tasks: ReadonlyMap<string, BuiltTask>;
  groups: readonly GroupNode[];
  output?: OutputSpec;
  /** The ids of the tasks that it returned in an object, by their names there. */
  returnedTasks: ReadonlyMap<string, string>;
}
