import type { Operator, WaitOptions } from "@zonda/sdk";
import { makeOperator, type TaskTarget } from "@zonda/sdk/operator-kit";

/**
 * Waits for a task or a run of another DAG: that of its last scheduled logical date at or before this run's or, if it runs
 * more often, all those in this run's interval.
 */
export function waitForTask(target: TaskTarget, options?: WaitOptions): Operator<void> {
  return makeOperator(waitForTask, "waitForTask", () => {
    // A wrong target is refused once this returns, so nothing here may rely on its shape.
    const args = { ...target };
    const dag = typeof args.dag === "string" ? args.dag : args.dag?.id;
    return { args: { ...args, dag }, waitFor: { type: "task", target }, waitOptions: options };
  });
}
