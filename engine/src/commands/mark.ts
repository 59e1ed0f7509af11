import { type InstanceId, instanceName } from "@zonda/core/execution";
import type { MarkedState } from "@zonda/core/planner/events";
import { Refusal } from "@zonda/core/refusal";
import type { Engine } from "../engine.ts";
import { findRun, type RunName } from "../lookup.ts";

/** Ends the run in that state, stopping what it still runs. It stays so until it is cleared. Gives its key. */
export async function markRun(engine: Engine, name: RunName, state: MarkedState, by: string): Promise<string> {
  if (state === "skipped")
    throw new Refusal("INVALID", "A run can be marked success or failed. Only a task can be skipped.");
  const { key } = await findRun(engine.prisma, name);
  await engine.runs.submit(key, { type: "end", state, by });
  return key;
}

/** What had failed only because of this task gets its turn. Gives the run's key. */
export async function markTask(
  engine: Engine,
  { taskId, mapIndex, ...name }: RunName & InstanceId,
  state: MarkedState,
  by: string,
): Promise<string> {
  const { key } = await findRun(engine.prisma, name);
  const instance = { taskId, mapIndex };
  const snapshot = await engine.runs.submit(key, { type: "mark", instance, state, by });
  if (snapshot?.instance(instance)) return key;
  throw new Refusal("NOT_FOUND", `The run "${name.runId}" has no task "${instanceName(instance)}".`);
}
