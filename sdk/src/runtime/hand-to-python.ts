import type { Outcome, PythonWork } from "@zonda/core/runs";
import { notifiersOf } from "../authoring/build/notifiers.ts";
import type { BuiltTask } from "../authoring/build/nodes.ts";
import type { CallScope } from "./call-scope.ts";
import { encodeOrFail } from "./step-outcome.ts";

/** The runner's part of the call ends here, so that no Node process waits for Python's. */
export function handToPython({ host }: CallScope, work: PythonWork = {}): Outcome {
  host.handToPython(work);
  return { type: "success" };
}

/** `args` are resolved. */
export function pythonWorkOf({ id, site, operation, policy }: BuiltTask, args: unknown): PythonWork {
  if (operation?.python?.type === "operator") {
    const { classPath } = operation.python;
    return { operator: { classPath, args: encodeOrFail(args, `The arguments of "${id}"`, site) } };
  }
  return { calledByTask: notifiersOf(policy).flatMap(([name, { python }]) => (python ? name : [])) };
}
