import { type InstanceId, instanceName } from "@zonda/core/execution";
import type { MarkedState } from "@zonda/core/planner/events";
import { Refusal } from "@zonda/core/refusal";
import type { Engine } from "../engine.ts";
import { findRun, lockInstance, type RunName } from "../lookup.ts";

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
  await engine.runs.transact(async (runs) => {
    const target = await lockInstance(runs, { key, runId: name.runId }, instance);
    const snapshot = runs.snapshot(key);
    const isBranch = snapshot?.graph.node(taskId).downstream.some(({ edge }) => edge.when);
    if (state === "success" && isBranch && !target.chosen) {
      const problem = `"${instanceName(instance)}" is a branch, and a mark chooses none of its edges.`;
      throw new Refusal("CONFLICT", `${problem} Clear it to run it again, or mark it skipped to skip them all.`);
    }
    await runs.advance(new Map([[key, [{ type: "mark", instance, state, by }]]]));
  });
  return key;
}
