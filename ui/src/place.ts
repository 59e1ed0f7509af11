/** One task of a run. `mapIndex` names an element of a map. */
export interface InstanceRef {
  taskId: string;
  mapIndex?: number;
}

export type DagTab = "grid" | "graph" | "runs" | "schedule" | "code";
export type RunTab = "graph" | "timeline" | "details";

/** Everything that can be looked at. On the web page each has a link. */
export type Place =
  | { view: "dags"; search?: string; tag?: string }
  | { view: "dag"; dagId: string; tab?: DagTab; version?: number; file?: string; line?: number }
  | { view: "run"; dagId: string; runId: string; tab?: RunTab; task?: InstanceRef }
  | { view: "links" | "approvals" | "variables" | "connections" | "pools" | "workers" | "audit" };
