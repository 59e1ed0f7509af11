import type { ClaimedExecution } from "@zonda/core/runs/execution";
import type { WaitPolicy } from "@zonda/core/dags/manifest";
import { waitForJob } from "./job.ts";
import type { Operation, Step, StepCall } from "./operation.ts";

/** The first result that is not false or nullish is the output. Until then, the wait goes on as it was. */
export function checkUntilReady(look: (call: StepCall) => unknown): Step {
  return async (call) => {
    const output = await look(call);
    if (output !== false && output != null) return { output };
    const { wait } = call;
    return { wait: wait?.type === "check" && wait.handle !== undefined ? wait : { ...wait, ...waitForJob(call) } };
  };
}

/** Every call of an attempt but its first finds a handle, if only an empty one. */
export function isFirstCall({ call, payload }: ClaimedExecution): boolean {
  return call === "body" || (call === "check" && payload?.wait?.type === "check" && payload.wait.handle === undefined);
}

/** An operation that is nothing but its checks. */
export function polling(waiting: WaitPolicy, look: (call: StepCall) => unknown): Omit<Operation, "kind"> {
  return { wait: { type: "check" }, waiting, onlyWaits: true, check: checkUntilReady(look) };
}
