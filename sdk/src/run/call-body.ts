import { decode } from "@zonda/core/codec";
import type { Assignment } from "@zonda/core/execution";
import type { Blueprint } from "../build/blueprint.ts";
import { type BuiltTask, layoutOf } from "../build/layout.ts";
import { wrong } from "../build/readers.ts";
import type { Context } from "../context.ts";
import { Ending } from "./ending.ts";
import type { Host } from "./host.ts";
import { resolveInput } from "./resolve-input.ts";
import { runInfo } from "./run-info.ts";
import { createXcom } from "./xcom.ts";

/** Calls a task's body with its context, and gives what it returned. */
export async function callBody(dag: Blueprint, task: BuiltTask, assignment: Assignment, host: Host): Promise<unknown> {
  const run = runInfo(assignment.run, dag.timezone);
  const params = decode(assignment.run.params);
  const ending = new Ending();
  const context: Context = {
    ...run,
    taskId: task.id,
    attempt: assignment.attempt,
    params,
    input: await resolveInput(task, { params, run }, host),
    signal: host.signal,
    xcom: createXcom(task, layoutOf(dag), host),
    progress: (done, total) => host.progress(amount(done, "done"), amount(total, "total")),
    skip: ending.skip,
    fail: ending.fail,
  };
  host.signal.throwIfAborted();
  const { body } = task;
  return ending.watch(() => body?.(context));
}

function amount(value: unknown, name: string): number {
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw wrong(`progress(): ${name}`, "a number of at least 0", value);
}
