import { Refusal } from "@zonda/core/errors";
import type { NamedRunRequest, OtherRunServices } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Engine } from "../engine.ts";
import type { Holder } from "../executions/fence.ts";
import { clear } from "../repair/clear.ts";
import { answerTrigger } from "../runs/trigger.ts";
import { giveParamsRowTo, keepCarriedByParams } from "../secrets/carried.ts";
import { readRuns } from "./read-runs.ts";

/** `persist` repeats a step through an outage. The look is a step of its own, or a repeat would find the run that it had just made. */
export async function triggerNamedRun(
  engine: Engine,
  holder: Holder,
  { dagId, runId, params, logicalDate, runAfter, isDateUnique, clearsExisting }: NamedRunRequest,
  secretsInParams: readonly string[],
  persist: <T>(step: () => Promise<T>) => Promise<T>,
): ReturnType<OtherRunServices["triggerNamedRun"]> {
  const name = { dagId, runId };
  const byId = await persist(() => readRuns(engine, { dagId, runIds: [runId] }));
  if (byId.runs.length > 0) {
    if (clearsExisting) await persist(() => clear(engine, name));
    return clearsExisting ? "cleared" : "exists";
  }
  if (isDateUnique && logicalDate) {
    const [other] = (await persist(() => readRuns(engine, { dagId, logicalDates: [logicalDate] }))).runs;
    if (other && !clearsExisting) return "exists";
    if (other) {
      const problem = `"${dagId}" has no run "${runId}" to clear, and its run "${other.runId}" has that logical date.`;
      throw new Refusal("CONFLICT", `${problem} Give that run's id.`);
    }
  }
  await persist(async () => {
    const hasSecrets = secretsInParams.length > 0;
    if (hasSecrets) await keepCarriedByParams(engine, name, secretsInParams);
    const { key } = await answerTrigger(
      engine,
      { ...name, params: decode(params), logicalDate, runAfter, holder },
      secretsInParams,
    );
    if (hasSecrets) await giveParamsRowTo(engine, name, key);
  });
  return "created";
}
