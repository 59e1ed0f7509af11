import type { EdgeSpec, TaskSpec } from "../dags/manifest.ts";
import type { Lane } from "./rows.ts";

export interface TaskNode {
  spec: TaskSpec;
  position: number;
  lane: Lane;
  /** Present if its checks go through admission. */
  checkLane?: Lane;
  downstream: { node: TaskNode; edge: EdgeSpec }[];
  /** The tasks of a mapped group. */
  members: TaskNode[];
  /** What it is to each teardown whose scope it is in. */
  roles: { scope: Scope; role: ScopeRole }[];
  /** Present under Airflow's rules. */
  airflow?: AirflowRelatives;
}

export interface AirflowRelatives {
  /** The tasks next to it, by an edge or through a mapped group. */
  above: TaskNode[];
  below: TaskNode[];
  /** The edges that its instances' counters count, and those that count it. */
  counted: EdgeSpec[];
  countedBy: TaskNode["downstream"];
  /** Its other upstream tasks, of which it sees every element or copy. */
  tallied: TaskNode[];
  /** The tasks that its list is made from. */
  inputs: TaskNode[];
  /** The setups right above it. */
  ownSetups: TaskNode[];
  /** The setups that serve it, however far above. */
  setups: TaskNode[];
  /** Of a teardown: the tasks between its setups and it. */
  scope: Set<TaskNode>;
  /** The tasks that must be judged again when it ends, besides those that count it. */
  watchers: Set<TaskNode>;
  /** Whether the run's state depends on it. */
  isLeaf: boolean;
}

/** A setup, its teardown, and the tasks that are both below the one and above the other, with their own teardowns. */
export interface Scope {
  setup: TaskNode;
  teardown: TaskNode;
  /** With the mapped groups that hold any of them. */
  between: Set<TaskNode>;
}

/** A "holder" is a mapped group that does not follow the setup itself, though some of its tasks do. */
export type ScopeRole = "setup" | "between" | "holder" | "teardown";
