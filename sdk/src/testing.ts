import { decode, encode } from "@zonda/core/codec";
import { parseDate } from "@zonda/core/dates";
import { instanceName, RUN_ITSELF } from "@zonda/core/execution";
import type { Failure } from "@zonda/core/failure";
import type { RunState, TaskState } from "@zonda/core/states";
import { blaming, callSite } from "./build/mistake.ts";
import { asGiven, options as optionsOf, type Reader } from "./build/readers.ts";
import type { Context } from "./context.ts";
import type { Dag } from "./dag.ts";
import { manifestOf } from "./definition.ts";
import { virtualClock } from "./local/clock.ts";
import { InProcess } from "./local/in-process.ts";
import { runLocally } from "./local/run-locally.ts";
import { withStubs } from "./local/stubs.ts";

export interface TestOptions<P> {
  params?: P;
  /** Such as "2026-03-04". With no offset it is read in the DAG's time zone. Default now. */
  logicalDate?: string;
  /** Bodies to run in place of the real ones, by task id. An unknown id throws. */
  // oxlint-disable-next-line typescript/no-explicit-any -- A DAG's type does not hold its tasks' inputs, and a stub must be able to read them.
  stub?: Record<string, (ctx: Context<unknown, any>) => unknown>;
}

export interface TestResult {
  state: RunState;
  /** By task id. `error` is what a failed task threw. */
  tasks: Record<string, { state: TaskState; attempts: number; output: unknown; error?: Error }>;
}

const checkOptionNames = optionsOf({
  params: asGiven,
  logicalDate: asGiven,
  stub: asGiven,
} satisfies Record<keyof TestOptions<unknown>, Reader<unknown>>);

/**
 * Runs a DAG to its end in this process, on the engine's own planner and with no server. The pause before a retry
 * takes no time. A failed task is part of the result; a wiring mistake or wrong params reject.
 *
 * @example
 * const { state, tasks } = await testDag(orders, { stub: { extract: () => [{ price: 2 }] } });
 */
export async function testDag<P>(dag: Dag<P>, options: TestOptions<NoInfer<P>> = {}): Promise<TestResult> {
  blaming(callSite(testDag), "testDag()", () => checkOptionNames(options, "options"));
  const { params = {}, logicalDate, stub = {} } = options;
  const stubbed = withStubs(dag, stub);
  const manifest = manifestOf(stubbed);
  const { perform, errors } = new InProcess(stubbed, manifest);
  const run = await runLocally({
    manifest,
    params: encode(params, "The params"),
    logicalDate: logicalDate === undefined ? undefined : parseDate(logicalDate, manifest.timezone),
    clock: virtualClock(),
    perform,
  });
  if (run.failure && !run.paramsChecked) throw errors.get(RUN_ITSELF) ?? toError(run.failure);

  const tasks = run.instances.map((instance): [string, TestResult["tasks"][string]] => {
    const { state, attempt: attempts, output, failure } = instance;
    const name = instanceName(instance);
    const error = failure && { error: errors.get(name) ?? toError(failure) };
    return [name, { state, attempts, output: output === undefined ? undefined : decode(output), ...error }];
  });
  return { state: run.state, tasks: Object.fromEntries(tasks) };
}

function toError({ name, message }: Failure): Error {
  return Object.defineProperty(new Error(message), "name", { value: name });
}
