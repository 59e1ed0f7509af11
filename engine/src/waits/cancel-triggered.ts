import { type ClaimedExecution, isFinished, type Outcome } from "@zonda/core/runs";
import type { Engine } from "../engine.ts";
import { readTargets } from "./read-targets.ts";

/**
 * The cancel hook of `triggerDag`, which is the engine's own. Gives nothing for any other execution. Until the run has
 * ended the outcome is "waiting", and the planner calls again later: to wait here would hold a slot that the run may need.
 */
export async function cancelTriggered(
  { prisma, runs }: Engine,
  { call, payload, taskId, run }: ClaimedExecution,
): Promise<Outcome | undefined> {
  if (call !== "cancel" || payload?.wait?.type !== "run") return undefined;
  const { wait } = payload;
  const { dagId, runId } = wait;
  const child = await prisma.dagRun.findUnique({ where: { dagId_runId: { dagId, runId } }, select: { key: true } });
  if (!child) return { type: "success" };
  await runs.submit(child.key, { type: "end", state: "cancelled", by: `the task "${taskId}" of "${run.dagId}"` });
  const [seen] = await readTargets(prisma, [{ dagId, runId }]);
  return seen && (seen.isStopping || !isFinished(seen.runState)) ? { type: "waiting", wait } : { type: "success" };
}
