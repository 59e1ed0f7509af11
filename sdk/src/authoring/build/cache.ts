import type { TaskSpec } from "@zonda/core/dags";
import { DagError } from "../errors.ts";
import type { BuiltTask } from "./nodes.ts";
import { options, positiveDuration, type Reader, required } from "./readers.ts";

export const cacheOption: Reader<TaskSpec["cache"]> = (value, name) => ({
  forMs: required(options({ for: positiveDuration })(value, name).for, `${name}.for`),
});

/** A reuse gives a result and does nothing, so it can't stand for a task whose point is what it does. */
export function refuseWrongCaches(tasks: readonly BuiltTask[]): void {
  const setups = new Set(tasks.flatMap(({ teardownOf }) => teardownOf?.id ?? []));
  for (const task of tasks) {
    const why = task.cache && whyNotCached(task, setups);
    if (why) throw new DagError(`Task "${task.id}": it can't have a cache, because ${why}.`, task.site);
  }
}

function whyNotCached(task: BuiltTask, setups: ReadonlySet<string>): string | undefined {
  const { id, operation, outlets, teardownOf, role, mappedBy } = task;
  if (!operation) return "it has no body";
  if (operation.waiting || !operation.body) return `${operation.kind}() waits`;
  if (operation.python) return "what Python reads is not recorded";
  if (outlets?.length) return "a reused result would not update its outlets";
  if (teardownOf || role === "teardown") return "a teardown has to run each time";
  const isSetup = role === "setup" || setups.has(id) || (mappedBy && setups.has(mappedBy.id));
  return isSetup ? "it is a setup, whose teardown undoes its work" : undefined;
}
