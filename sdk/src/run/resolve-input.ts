import { decode } from "@zonda/core/codec";
import { type RunServices, UNMAPPED } from "@zonda/core/execution";
import { mapInput } from "../build/input.ts";
import type { BuiltTask } from "../build/layout.ts";
import { DagError } from "../build/mistake.ts";
import { targetOf } from "../build/refs.ts";
import type { RunInfo } from "../context.ts";
import { Final } from "./ending.ts";

/** The task's input, with each Ref replaced by its value. */
export async function resolveInput(
  task: BuiltTask,
  known: { params: unknown; run: RunInfo },
  services: RunServices,
): Promise<unknown> {
  const reads = new Map<string, Promise<[string, unknown]>>();
  mapInput(task.input, (leaf) => {
    const origin = targetOf(leaf)?.origin;
    if (origin?.type !== "output" || reads.has(origin.taskId)) return;
    reads.set(origin.taskId, readOutput(origin.taskId, task, services));
  });
  const outputs = new Map(await Promise.all(reads.values()));
  return mapInput(task.input, (leaf) => {
    const target = targetOf(leaf);
    if (!target) return leaf;
    const { origin, path } = target;
    return path.reduce(fieldOf, origin.type === "output" ? outputs.get(origin.taskId) : known[origin.type]);
  });
}

async function readOutput(taskId: string, reader: BuiltTask, services: RunServices): Promise<[string, unknown]> {
  const { returned, data } = await services.readValue({ taskId, mapIndex: UNMAPPED }, "output");
  // Under this rule the input's type promises a value.
  if (!returned && reader.triggerRule === "all_success") {
    const message = `The task "${taskId}" has no output, because it did not run to its end: it may have been marked as a success. "${reader.id}" needs that output, so clear "${taskId}" to run it.`;
    throw new Final(new DagError(message, reader.site));
  }
  return [taskId, returned && data !== undefined ? decode(data) : undefined];
}

function fieldOf(value: unknown, key: string): unknown {
  return value == null ? undefined : Reflect.get(Object(value), key);
}
