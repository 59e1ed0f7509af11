import { Refusal } from "@zonda/core/errors";
import type { NamedRunRequest, OtherRunServices } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Engine } from "../engine.ts";
import type { Holder } from "../executions/fence.ts";
import { clear } from "../repair/clear.ts";
import { RunExists } from "../runs/manual-runs.ts";
import { answerTrigger } from "../runs/trigger.ts";
import { giveParamsRowTo, keepCarriedByParams } from "../secrets/carried.ts";
import { readRuns } from "./read-runs.ts";

/** Repeats a step through an outage. */
type Persist = <T>(step: () => Promise<T>) => Promise<T>;

export async function triggerNamedRun(
  engine: Engine,
  holder: Holder,
  request: NamedRunRequest,
  secretsInParams: readonly string[],
  persist: Persist,
): ReturnType<OtherRunServices["triggerNamedRun"]> {
  const existing = await settleExisting(engine, request, persist);
  if (existing) return existing;
  const { dagId, runId, params, logicalDate, runAfter, isDateUnique = false } = request;
  const name = { dagId, runId };
  const hasSecrets = secretsInParams.length > 0;
  if (hasSecrets) await persist(() => keepCarriedByParams(engine, name, secretsInParams));
  let tries = 0;
  try {
    const { key } = await persist(() => {
      // After an outage, a run of this id may be the one that the try before made.
      const unique = { runId: tries++ === 0, logicalDate: isDateUnique && logicalDate !== undefined };
      const trigger = { ...name, params: decode(params), logicalDate, runAfter, holder, unique };
      return answerTrigger(engine, trigger, secretsInParams);
    });
    if (hasSecrets) await persist(() => giveParamsRowTo(engine, name, key));
    return "created";
  } catch (error) {
    if (!(error instanceof RunExists)) throw error;
    return (await settleExisting(engine, request, persist)) ?? "exists";
  }
}

/** Gives nothing if there is no such run yet. */
async function settleExisting(
  engine: Engine,
  { dagId, runId, logicalDate, isDateUnique, clearsExisting }: NamedRunRequest,
  persist: Persist,
): Promise<"cleared" | "exists" | undefined> {
  const byId = await persist(() => readRuns(engine, { dagId, runIds: [runId] }));
  if (byId.runs.length > 0) {
    if (clearsExisting) await persist(() => clear(engine, { dagId, runId }));
    return clearsExisting ? "cleared" : "exists";
  }
  if (!isDateUnique || !logicalDate) return undefined;
  const [other] = (await persist(() => readRuns(engine, { dagId, logicalDates: [logicalDate] }))).runs;
  // One of this id has been made since the first look.
  if (!other || other.runId === runId) return undefined;
  if (!clearsExisting) return "exists";
  const problem = `"${dagId}" has no run "${runId}" to clear, and its run "${other.runId}" has that logical date.`;
  throw new Refusal("CONFLICT", `${problem} Give that run's id.`);
}
