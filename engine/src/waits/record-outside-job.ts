import type { Wait } from "@zonda/core/dags";
import type { ClaimedExecution } from "@zonda/core/runs";
import type { Engine } from "../engine.ts";

/** Stores the outside job that a body starts. Says whether it is now known, and so will be cancelled if need be. */
export async function recordJob(
  { runs }: Engine,
  { run, executionId }: ClaimedExecution,
  wait: Wait | null,
): Promise<boolean> {
  const snapshot = await runs.submit(run.key, { type: "job", executionId, wait });
  return Boolean(snapshot?.executions.get(executionId)?.payload);
}
