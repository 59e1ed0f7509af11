import { wrong } from "./build/readers.ts";
import { createRef, targetOf } from "./build/refs.ts";
import { atCallSite, callSite } from "./errors.ts";
import type { Ref, RefTo } from "./ref.ts";

/**
 * The same Ref, which reads as `undefined` if its task left no output. It is for an operator or a teardown that runs
 * although that task failed or was skipped.
 *
 * @example
 * d.task("delete", { teardownOf: cluster, input: { cluster: cluster.output, job: optional(job.output) } }, tidy);
 */
export function optional<T>(output: RefTo<T>): Ref<T | undefined>;
export function optional(output: unknown): object {
  return atCallSite(callSite(optional), "optional()", () => {
    const target = targetOf(output);
    if (target?.origin.type !== "output") throw wrong("its argument", "a Ref to a task's output", output);
    return createRef({ ...target, origin: { ...target.origin, isOptional: true } });
  });
}
