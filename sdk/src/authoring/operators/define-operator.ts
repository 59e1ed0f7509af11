import { encode } from "@zonda/core/values/codec";
import { LIMITS } from "@zonda/core/limits";
import type { Wait } from "@zonda/core/dags/wait";
import { atCallSite, callSite, NonRetryableError } from "../errors.ts";
import { invalid } from "../../templates/errors.ts";
import {
  boolean,
  identifier,
  listOf,
  options,
  type Reader,
  required,
  string,
  userFunction,
  wrong,
} from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Operator } from "../operator.ts";
import type { Lazy } from "../ref.ts";
import { type KeepTextOptions, refuseKeptRefs } from "../text/keep-text.ts";
import type { Outline } from "../../templates/parts.ts";
import { PROSE } from "../text/pieces.ts";
import { type Job, jobOf, waitForJob } from "./job.ts";
import { makeOperator, type Operation, type Step, type StepCall } from "./operation.ts";
import { checkUntilReady, polling } from "./polling.ts";
import { type Ready, WAIT_READERS, type WaitOptions, waitPolicy } from "./wait-options.ts";

type Method = (args: unknown, ctx: Context) => unknown;

const hexColor: Reader<string> = (value, name) => {
  if (typeof value === "string" && /^#([\da-f]{3}){1,2}$/i.test(value)) return value;
  throw wrong(name, 'a colour such as "#e8710a"', value);
};

/** What every operator says of itself. */
export interface OperatorTraits {
  /** What the graph calls it. */
  kind: string;
  /** Such as "#e8710a". */
  color?: string;
  /**
   * The arguments in which each string or Text, at any depth, arrives as a `KeptText`, so that you can bind or escape
   * its values. A Ref there is a load error, since its value would pass for the author's own text.
   */
  keepText?: readonly string[];
  /** The kept texts are run as code: their backslashes stay as typed, and `ctx.call` refuses a plain string. */
  textIsCode?: boolean;
  /** What stands between the elements of a list that holds Texts. Default ", ". */
  listSeparator?: string;
  /**
   * Throw to refuse a kept text. It is called at load, where that is a load error at the user's line, and again before
   * the operator runs, since a Jinja template's loops and conditions decide its final outline.
   */
  checkText?(outline: Outline, name: string): void;
}

interface Starting extends Context {
  /** Stable for the attempt, so it can serve as an idempotency key. */
  token: string;
}

interface Started<H> extends Context {
  /** What `start` returned. */
  handle: H;
}

interface Cancelling<H> extends Starting {
  /** What `start` returned. Undefined if it threw or was cut off, and then `token` is all that names the job. */
  handle: H | undefined;
}

const readSpec = options<Required<OperatorTraits> & Record<"run" | "start" | "check" | "cancel", Method>>({
  kind: identifier,
  color: hexColor,
  keepText: listOf(string),
  textIsCode: boolean,
  listSeparator: string,
  checkText: userFunction,
  run: userFunction,
  start: userFunction,
  check: userFunction,
  cancel: userFunction,
});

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
    start?(args: A, ctx: Starting): H | Promise<H>;
    /** The first result that is not false or nullish is the output. A check that throws fails the attempt. */
    check(args: A, ctx: Started<H>): T | Promise<T>;
    /**
     * Runs if the attempt ends any way but a check that is ready, also during `start`. The task's next attempt waits for
     * it.
     */
    cancel?(args: A, ctx: Cancelling<H>): unknown;
  },
): (args: Lazy<A>, options?: WaitOptions) => Operator<Ready<T>>;
export function defineOperator(spec: unknown): (args: unknown, options?: unknown) => Operator<unknown> {
  return atCallSite(callSite(defineOperator), "defineOperator()", () => {
    const { kind: givenKind, color, run, start, check, cancel, ...traits } = readSpec(spec, "options");
    const kind = required(givenKind, "kind");
    if (run ? (start ?? check ?? cancel) : !check) {
      throw invalid("give either run, or check with start and cancel if it needs them.");
    }
    // The spec's methods may use `this`.
    const bound = (method?: Method): Method | undefined => method?.bind(spec);
    const methods = { run: bound(run), start: bound(start), check: bound(check), cancel: bound(cancel) };
    const keeping = keepingOf(traits, spec);
    return function operator(args, waitOptions) {
      return makeOperator(operator, kind, () => {
        if (keeping) refuseKeptRefs(args, keeping);
        return { color, args, keeping, ...steps(kind, methods, waitOptions) };
      });
    };
  });
}

function keepingOf(
  { keepText, checkText, ...style }: Partial<OperatorTraits>,
  spec: unknown,
): KeepTextOptions | undefined {
  if (keepText) return { ...PROSE, ...style, names: keepText, check: checkText?.bind(spec) };
  if (checkText ?? Object.keys(style).length > 0) throw invalid("name the arguments that hold text in keepText.");
  return undefined;
}

function steps(
  kind: string,
  { run, start, check, cancel }: Record<string, Method | undefined>,
  waitOptions: unknown,
): Omit<Operation, "kind"> {
  if (!check) {
    if (waitOptions !== undefined) throw invalid("it does not wait, so it takes only its arguments.");
    return { body: async ({ args, ctx }) => ({ output: await run?.(args, ctx) }) };
  }
  const policy = waitPolicy(options(WAIT_READERS)(waitOptions ?? {}, "options"));
  const waiting = { ...policy, hasCancelHook: cancel && true };
  const look = (call: StepCall): unknown => check(call.args, withHandle(call));
  const stop: Step | undefined = cancel && (async (call) => ({ output: await cancel(call.args, withHandle(call)) }));
  if (!start) return { ...polling(waiting, look), cancel: stop };
  return { waiting, body: starting(kind, start, cancel), check: checkUntilReady(look), cancel: stop };
}

function starting(kind: string, start: Method, cancel: Method | undefined): Step {
  return async (call) => {
    const { args, services } = call;
    // An attempt has one body, whose id no other call has.
    const ctx = { ...call.ctx, token: call.executionId };
    if (cancel && !(await services.recordJob(waitForJob(call)))) throw new Error("It was stopped before it began.");
    const handle = await start(args, ctx);
    const cancelNow = async (): Promise<void> => {
      await cancel?.(args, Object.assign({ handle }, ctx));
      await services.recordJob(null);
    };
    let wait: Wait;
    try {
      checkHandle(kind, handle);
      wait = waitForJob(call, handle);
    } catch (error) {
      // The job has started, and no later call could be given its handle.
      await cancelNow();
      throw new NonRetryableError(error);
    }
    // The result of a body that is stopped or timed out is dropped, so the handle goes ahead of it.
    if (cancel && !(await services.recordJob(wait))) await cancelNow();
    return { wait };
  };
}

function checkHandle(kind: string, handle: unknown): void {
  const what = `What the start of "${kind}" returned`;
  if (Buffer.byteLength(encode(handle, what)) <= LIMITS.handleBytes) return;
  throw invalid(`${what} is larger than the limit of ${LIMITS.handleBytes / 1024} KiB. Return only the job's id.`);
}

function withHandle({ ctx, wait }: StepCall): Context & Pick<Job, "handle" | "token"> {
  const { handle, token } = jobOf(wait);
  return { ...ctx, handle, token };
}
