import { type ClaimedExecution, isFinished, type Outcome } from "@zonda/core/runs";
import type { Engine } from "../engine.ts";
import { isShared } from "../keys/shared-triggers.ts";
import { readTargets } from "./read-targets.ts";

/**
 * The cancel hook of `triggerDag`, which is the engine's own. Gives nothing for any other execution. Until the run has
 * ended the outcome is "waiting", and the planner calls again later: to wait here would hold a slot that the run may need.
 * A run that stands for more than one trigger is not cancelled.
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
  const cancel = { type: "end", state: "cancelled", by: `the task "${taskId}" of "${run.dagId}"` } as const;
  const isLeftToOthers = await runs.transact(async (transaction) => {
    await transaction.lock([child.key]);
    if (await isShared(transaction.tx, wait)) return true;
    await transaction.advance(new Map([[child.key, [cancel]]]));
    return false;
  });
  if (isLeftToOthers) return { type: "success" };
  const [seen] = await readTargets(prisma, [{ dagId, runId }]);
  return seen && (seen.isStopping || !isFinished(seen.runState)) ? { type: "waiting", wait } : { type: "success" };
}
