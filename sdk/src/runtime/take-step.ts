import { performance } from "node:perf_hooks";
import { encode } from "@zonda/core/values/codec";
import { UNMAPPED } from "@zonda/core/runs/execution";
import { blaming, callSite } from "../authoring/build/mistake.ts";
import { wrong } from "../authoring/build/readers.ts";
import type { Context } from "../authoring/context.ts";
import type { Step, StepResult } from "../authoring/operators/operation.ts";
import { secretName, variableRequest } from "../authoring/variable.ts";
import type { CallScope } from "./call.ts";
import { callOperator, oneTriggerEach } from "./call-operator.ts";
import { Ending } from "./ending.ts";
import type { SavedArgument } from "./saved-arguments.ts";
import { findConnection, variableText, variableValue } from "./secrets.ts";

/** Calls one step of an operation. `own` is the part of the context in which tasks and notifiers differ. */
export function takeStep(
  call: CallScope,
  step: Step,
  args: unknown,
  own: Pick<Context, "taskId" | "input" | "xcom">,
  saved?: SavedArgument[],
): Promise<StepResult> {
  const { dag, order, host, run, params } = call;
  const ending = new Ending();
  const beganAt = performance.now();
  const ctx: Context = {
    ...run,
    ...own,
    ...(order.mapIndex !== UNMAPPED && { mapIndex: order.mapIndex }),
    attempt: order.attempt,
    params,
    signal: host.signal,
    variable,
    setVariable: async (key, value) =>
      call.writeVariable(secretName(key, "setVariable(): the key"), variableText(key, value)),
    connection: (id) => findConnection(host, id),
    secret: (value) => host.declare(encode(value, "The secret"), "secret").then(() => value),
    plain: (value) => host.declare(encode(value, "The plain value"), "plain").then(() => value),
    call: runOperator,
    progress: (done, total) => host.progress(amount(done, "done"), amount(total, "total")),
    skip: ending.skip,
    fail: ending.fail,
  };
  const common = { ctx, dag, executionId: order.executionId, services: oneTriggerEach(host) };

  function variable<T>(key: string, options?: object): Promise<T>;
  async function variable(key: string, options?: object): Promise<unknown> {
    const request = blaming(callSite(variable), "variable()", () => variableRequest(key, options));
    return variableValue(request, await host.readVariable(request.key));
  }

  function runOperator<T>(operator: unknown): Promise<T>;
  function runOperator(operator: unknown): Promise<unknown> {
    return ending.catchable(callOperator(call, common, beganAt, operator));
  }

  host.signal.throwIfAborted();
  return ending.watch(() => step({ ...common, args, saved, wait: order.payload?.wait }));
}

function amount(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw wrong(`progress(): ${name}`, "a number of at least 0", value);
}
