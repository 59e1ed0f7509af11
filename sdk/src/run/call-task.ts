import { decode } from "@zonda/core/codec";
import type { Outcome } from "@zonda/core/execution";
import { isFirstCall } from "../operators/polling.ts";
import { renderedFields, resolveArguments } from "./arguments.ts";
import type { Call } from "./call.ts";
import { stored } from "./ending.ts";
import { takeStep } from "./take-step.ts";
import { createXcom } from "./xcom.ts";

/** Calls a task's body, check or cancel hook. */
export async function callTask(call: Call, name: "body" | "check" | "cancel"): Promise<Outcome> {
  const { task, order } = call;
  const { id: taskId, operation, choices } = task;
  const step = operation?.[name];
  if (!step) throw call.changed(`a task "${taskId}" with a ${name}`);

  // An input that is given stands for an operator's arguments too.
  const givenOr = (lazy: unknown): unknown => (order.input === undefined ? lazy : decode(order.input));
  const mapped = task.map ? task : task.isStub ? task.mappedBy : undefined;
  const [input, args, item] = await Promise.all([
    call.resolve(givenOr(task.input)),
    operation.args === undefined ? undefined : resolveArguments(call, { ...operation, args: givenOr(operation.args) }),
    mapped && call.valueAt({ type: "item", taskId: mapped.id }),
  ]);
  if (args !== undefined && isFirstCall(order)) call.host.keepRendered(renderedFields(args));
  const element = mapped && { item, index: order.mapIndex };
  const result = await takeStep(call, step, args, { taskId, input, xcom: createXcom(call), ...element });

  if (name === "cancel") return { type: "success" };
  if ("wait" in result) return { type: "waiting", ...result };
  const { output } = result;
  const data = output === undefined ? undefined : stored(output, `The output of "${taskId}"`, task.site);
  const returned = choices && new Set<unknown>(Array.isArray(output) ? output : [output]);
  return { type: "success", output: data, chosen: choices && [...choices].filter((choice) => returned?.has(choice)) };
}
