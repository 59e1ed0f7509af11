import type { Graph } from "./graph.ts";
import type { Execution } from "./rows.ts";

/** Whether a call that was cut short can be sent again. A body may have done its work, unless it only begins a wait. */
export function isRepeatable({ nodes }: Graph, { call, taskId }: Pick<Execution, "call" | "taskId">): boolean {
  return call !== "body" || nodes.get(taskId)?.spec.waiting?.isBodyRepeatable === true;
}
