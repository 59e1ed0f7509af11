import { wrong } from "../build/readers.ts";
import type { Context } from "../context.ts";
import type { Step, StepResult } from "../operators/operation.ts";
import type { Call } from "./call.ts";
import { Ending } from "./ending.ts";

/** Calls one step of an operation. `own` is the part of the context in which tasks and notifiers differ. */
export function takeStep(
  { dag, order, host, run, params }: Call,
  step: Step,
  args: unknown,
  own: Pick<Context, "taskId" | "input" | "xcom">,
): Promise<StepResult> {
  const ending = new Ending();
  const ctx: Context = {
    ...run,
    ...own,
    attempt: order.attempt,
    params,
    signal: host.signal,
    progress: (done, total) => host.progress(amount(done, "done"), amount(total, "total")),
    skip: ending.skip,
    fail: ending.fail,
  };
  host.signal.throwIfAborted();
  const { executionId, payload } = order;
  return ending.watch(() => step({ args, ctx, dag, executionId, wait: payload?.wait, services: host }));
}

function amount(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw wrong(`progress(): ${name}`, "a number of at least 0", value);
}
