import type { WaitPolicy } from "@zonda/core/manifest";
import type { Operation, Step, StepCall } from "./operation.ts";

/** The first result that is not false or nullish is the output. Until then, the wait goes on as it was. */
export function checkUntilReady(look: (call: StepCall) => unknown): Step {
  return async (call) => {
    const output = await look(call);
    return output === false || output == null ? { wait: call.wait ?? { type: "check" } } : { output };
  };
}

/** An operation that is nothing but its checks. */
export function polling(waiting: WaitPolicy, look: (call: StepCall) => unknown): Omit<Operation, "kind"> {
  return { wait: { type: "check" }, waiting, onlyWaits: true, check: checkUntilReady(look) };
}
