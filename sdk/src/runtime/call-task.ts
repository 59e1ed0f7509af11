import type { Outcome } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import { jobOf } from "../authoring/operators/job.ts";
import { isFirstCall } from "../authoring/operators/polling.ts";
import { renderedFields, resolveArguments } from "./arguments.ts";
import { TaskCache } from "./cache/task-cache.ts";
import type { CallScope } from "./call-scope.ts";
import { handToPython, pythonWorkOf } from "./hand-to-python.ts";
import { resolve } from "./resolve.ts";
import { runStep } from "./run-step.ts";
import { saveArguments, withSavedArguments } from "./saved-arguments.ts";
import { encodeOrFail } from "./step-outcome.ts";
import { createXcom } from "./xcom.ts";

/** Calls a task's body, check or cancel hook. */
export async function callTask(scope: CallScope, name: "body" | "check" | "cancel"): Promise<Outcome> {
  const cache = scope.task.cache && new TaskCache(scope);
  const call = cache?.call ?? scope;
  const { task, execution } = call;
  const { id: taskId, operation, choices } = task;
  const step = operation?.[name];
  if (!step) throw call.changed(`a task "${taskId}" with a ${name}`);

  // An input that is given stands for an operator's arguments too.
  const givenOr = (lazy: unknown): unknown => (execution.input === undefined ? lazy : decode(execution.input));
  const mapped = task.map ? task : task.isStub ? task.mappedBy : undefined;
  const given = { input: givenOr(task.input), args: givenOr(operation.args) };
  const lazy = name === "cancel" ? withSavedArguments(given, jobOf(execution.payload?.wait).saved ?? []) : given;
  const [input, args, item] = await Promise.all([
    resolve(call, lazy.input),
    operation.args === undefined ? undefined : resolveArguments(call, { ...operation, args: lazy.args }),
    mapped && call.valueAt({ type: "item", taskId: mapped.id }),
  ]);
  if (args !== undefined && isFirstCall(execution))
    call.host.keepRendered(renderedFields(operation.shownArgs?.(args) ?? args));
  if (operation.python) return handToPython(call, pythonWorkOf(task, args));
  const element = mapped && { item, index: execution.mapIndex };
  const saved = operation.cancel && isFirstCall(execution) ? saveArguments(given, { input, args }) : undefined;
  const result = await runStep(
    call,
    cache?.around(step) ?? step,
    args,
    { taskId, input, xcom: createXcom(call), ...element },
    saved,
    cache,
  );

  if (name === "cancel") return { type: "success" };
  if ("wait" in result) return { type: "waiting", ...result };
  const { output } = result;
  const data = output === undefined ? undefined : encodeOrFail(output, `The output of "${taskId}"`, task.site);
  const returned = choices && new Set<unknown>(Array.isArray(output) ? output : [output]);
  const chosen = choices && [...choices].filter((choice) => returned?.has(choice));
  return { type: "success", output: data, chosen, ...(cache && { cache: cache.use() }) };
}
