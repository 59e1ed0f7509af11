import type { ClaimedExecution } from "@zonda/core/runs/execution";
import type { Engine } from "../engine.ts";

/** The cancel hook of `triggerDag`, which is the engine's own. Says whether the execution was one. */
export async function cancelTriggered(
  { prisma, runs }: Engine,
  { call, payload, taskId, run }: ClaimedExecution,
): Promise<boolean> {
  if (call !== "cancel" || payload?.wait?.type !== "run") return false;
  const { dagId, runId } = payload.wait;
  const child = await prisma.dagRun.findUnique({ where: { dagId_runId: { dagId, runId } }, select: { key: true } });
  if (child)
    await runs.submit(child.key, { type: "end", state: "cancelled", by: `the task "${taskId}" of "${run.dagId}"` });
  return true;
}
