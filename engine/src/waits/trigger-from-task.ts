import { createHash } from "node:crypto";
import { Refusal } from "@zonda/core/errors";
import type { RunServices } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Engine } from "../engine.ts";
import type { Claim } from "../executions/claims.ts";
import { findGivenRunId } from "../keys/shared-triggers.ts";
import { answerTrigger } from "../runs/trigger.ts";
import { giveParamsRowTo, keepCarriedByParams } from "../secrets/carried.ts";
import { recordJob } from "./record-outside-job.ts";

/** The run's id stays the same through the task's retries, so each finds the run again. Clearing the task makes another. */
export async function triggerFromTask(
  engine: Engine,
  claim: Claim,
  { dagId, params, logicalDate, labels }: Parameters<RunServices["triggerRun"]>[0],
  secretsInParams: readonly string[],
): Promise<{ runId: string }> {
  const { execution, holder, idempotencyKey, graph } = claim;
  const digest = createHash("sha256").update(idempotencyKey).digest("hex").slice(0, 16);
  const runId = `manual__${execution.run.logicalDate.toISOString()}_${digest}`;
  const where = { dagId, runId };
  const isMade = (await engine.prisma.dagRun.count({ where })) + (await engine.prisma.cleanedRun.count({ where })) > 0;
  const spec = graph.nodes.get(execution.taskId)?.spec;
  // Before the run exists, so that it is cancelled wherever the task is stopped.
  const waits = execution.call === "body" && spec?.kind === "triggerDag" && spec.waiting !== undefined;
  if (waits) await recordJob(engine, claim, { type: "run", dagId, runId });
  const givenRunId = isMade ? runId : await findGivenRunId(engine.prisma, where);
  if (givenRunId !== undefined) return { runId: givenRunId };
  const hasSecrets = secretsInParams.length > 0;
  if (hasSecrets) await keepCarriedByParams(engine, { dagId, runId }, secretsInParams);
  const request = { dagId, runId, params: decode(params), logicalDate, labels, holder };
  const given = await answerTrigger(engine, request, secretsInParams).catch(async (error: unknown) => {
    if (waits && error instanceof Refusal) await recordJob(engine, claim, null);
    throw error;
  });
  if (hasSecrets) await giveParamsRowTo(engine, { dagId, runId }, given.key);
  return { runId: given.runId };
}
