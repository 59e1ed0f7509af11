import { Refusal } from "@zonda/core/errors";
import { type Instance, type MarkedState, outermost, plan, type RunEvent, type RunSnapshot } from "@zonda/core/planner";
import { type InstanceId, instanceName, isFinished, type TaskState } from "@zonda/core/runs";
import type { Engine } from "../engine.ts";
import { findInstance, findRun, lockInstance, type RunName } from "../runs/lookup.ts";
import { readSnapshot } from "../runs/writer/read-changes.ts";
import { type Affected, refuseSecondSetup, toAffected } from "./affected.ts";

export interface Marked extends Affected {
  /** The state that it ends in, or null if it is to run again. */
  becomes: TaskState | null;
}

/** Ends the run in that state, stopping what it still runs. It stays so until it is cleared. Gives its key. */
export async function markRun(engine: Engine, name: RunName, state: MarkedState, by: string): Promise<string> {
  const event = endOfRun(state, by);
  const { key } = await findRun(engine.prisma, name);
  await engine.runs.submit(key, event);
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
  const event = { type: "mark", instance: { taskId, mapIndex }, state, by } as const;
  await engine.runs.transact(async (runs) => {
    await lockInstance(runs, { key, runId: name.runId }, event.instance);
    const snapshot = runs.snapshot(key);
    if (snapshot) planMark(snapshot, name.runId, event, engine.now());
    await runs.advance(new Map([[key, [event]]]));
  });
  return key;
}

/** What marking a task or, with none, the run would change. It refuses the same marks, and stores nothing. */
export async function previewMark(
  engine: Engine,
  name: RunName,
  instance: InstanceId | undefined,
  state: MarkedState,
): Promise<Marked[]> {
  const event: RunEvent = instance ? { type: "mark", instance, state, by: "" } : endOfRun(state, "");
  const run = await findRun(engine.prisma, name);
  if (instance) await findInstance(engine.prisma, run, instance);
  return planMark(await readSnapshot(engine.versions, engine.prisma, run.key), name.runId, event, engine.now());
}

function endOfRun(state: MarkedState, by: string): RunEvent {
  if (state !== "skipped") return { type: "end", state, by };
  throw new Refusal("INVALID", "A run can be marked success or failed. Only a task can be skipped.");
}

/** Refuses a mark that can't be made, and gives what the planner makes of any other. */
function planMark(run: RunSnapshot, runId: string, event: RunEvent, now: Date): Marked[] {
  const target = event.type === "mark" && event.state === "success" ? run.instance(event.instance) : undefined;
  if (target && !target.chosen && run.graph.node(target.taskId).downstream.some(({ edge }) => edge.when)) {
    const problem = `"${instanceName(target)}" is a branch, and a mark chooses none of its edges.`;
    throw new Refusal("CONFLICT", `${problem} Clear it to run it again, or mark it skipped to skip them all.`);
  }

  const outcomes = new Map<Instance, TaskState | null>();
  for (const after of plan(run, [event], now).instances) {
    const before = run.instance(after);
    // A mapped task is as its elements are, so it is listed only if it loses them.
    if (!before || after.removed || after.children?.total) continue;
    const hadBegun = isFinished(before.state) || (before.startedAt !== null && after.startedAt === null);
    if (!isFinished(after.state) && hadBegun) outcomes.set(before, null);
    else if (isFinished(after.state) && after.state !== before.state) outcomes.set(before, after.state);
  }
  const again = [...outcomes].flatMap(([instance, becomes]) => (becomes === null ? instance : []));
  refuseSecondSetup(run, runId, again, "mark");
  return outermost(run, [...outcomes.keys()])
    .sort((a, b) => a.position - b.position || a.mapIndex - b.mapIndex)
    .map((instance) => ({ ...toAffected(run, instance), becomes: outcomes.get(instance) ?? null }));
}
