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
