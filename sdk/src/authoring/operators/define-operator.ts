import { invalid } from "@zonda/core/errors";
import { identifier, options, required, type UserFunction } from "../build/readers.ts";
import type { Context } from "../context.ts";
import { atCallSite, callSite } from "../errors.ts";
import type { Operator } from "../operator.ts";
import type { Lazy } from "../ref.ts";
import type { CancelContext, CheckContext, OperatorTraits, StartContext } from "./definition.ts";
import { keepTextOptions, makeOperator, SHARED_READERS } from "./make-operator.ts";
import type { Ready, WaitOptions } from "./wait-options.ts";

const readSpec = options({ kind: identifier, ...SHARED_READERS });

/**
 * Defines a reusable kind of task. Its arguments may hold Refs, which add edges and arrive resolved.
 *
 * @example
 * const upload = defineOperator({ kind: "upload", run: (args: { path: string }) => put(args.path) });
 * d.task("upload", upload({ path: pack.output }));
 */
export function defineOperator<A, T>(
  spec: OperatorTraits & {
    /** Does the work, once per attempt. Its result is the task's output. */
    run(args: A, ctx: Context): T | Promise<T>;
  },
): (args: Lazy<A>) => Operator<T>;
/** Defines a kind of task that waits, and holds no process and no slot between its checks. */
export function defineOperator<A, T, H = undefined>(
  spec: OperatorTraits & {
    /**
     * Runs once per attempt. Its result, the handle, is stored, so a lost worker repeats only `check`.
     * Pass on `token`, which is stable for the attempt, in case the call is cut off.
     */
    start?(args: A, ctx: StartContext): H | Promise<H>;
    /** The first result that is not false or nullish is the output. A check that throws fails the attempt. */
    check(args: A, ctx: CheckContext<H>): T | Promise<T>;
    /**
     * Runs if the attempt ends any way but a check that is ready, also during `start`. The task's next attempt waits for
     * it.
     */
    cancel?(args: A, ctx: CancelContext<H>): unknown;
  },
): (args: Lazy<A>, options?: WaitOptions) => Operator<Ready<T>>;
export function defineOperator(spec: unknown): (args: unknown, options?: WaitOptions) => Operator<unknown> {
  return atCallSite(callSite(defineOperator), "defineOperator()", () => {
    const { kind: givenKind, ...given } = readSpec(spec, "options");
    const kind = required(givenKind, "kind");
    const { run, start, check, cancel, checkText } = given;
    if (run ? (start ?? check ?? cancel) : !check) {
      throw invalid("give either run, or check with start and cancel if it needs them.");
    }
    // So that a wrong combination is refused here, and not at each use.
    keepTextOptions(given);
    // The spec's methods may use `this`.
    const bound = (method?: UserFunction): UserFunction | undefined => method?.bind(spec);
    const methods = {
      run: bound(run),
      start: bound(start),
      check: bound(check),
      cancel: bound(cancel),
      checkText: bound(checkText),
    };
    return function operator(args, waitOptions) {
      return makeOperator(operator, kind, () => ({ ...given, ...methods, args, waitOptions }));
    };
  });
}
