import type { Wait } from "@zonda/core/dags";
import type { Engine } from "../engine.ts";
import type { Claim } from "../executions/claims.ts";

/** Stores the outside job that a body starts. Says whether it is now known, and so will be cancelled if need be. */
export async function recordJob(
  { runs }: Engine,
  { execution: { run }, holder }: Claim,
  wait: Wait | null,
): Promise<boolean> {
  const snapshot = await runs.submit(run.key, { type: "job", ...holder, wait });
  const stored = snapshot?.executions.get(holder.executionId);
  return stored?.worker === holder.worker && Boolean(stored.payload);
}
