import { createHash, randomUUID } from "node:crypto";
import type { Context } from "@zonda/sdk";

/**
 * Marks a job, so that a later attempt can find it. It is the same for every attempt of one task instance. A notifier
 * may run beside its task's retry, so it stands alone.
 */
export function ownerOf(ctx: Context): string {
  if ("failed" in ctx) return randomUUID();
  const instance = [ctx.url, ctx.dagId, ctx.runId, ctx.taskId, ctx.mapIndex];
  return createHash("sha256").update(JSON.stringify(instance)).digest("hex");
}
