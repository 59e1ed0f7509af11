import { Refusal } from "@zonda/core/errors";
import type { Engine } from "../engine.ts";
import { findRun, type RunName } from "./lookup.ts";

/** Stops the run's tasks and starts no more. Gives its key. */
export async function cancelRun(engine: Engine, name: RunName, by: string): Promise<string> {
  const { key } = await findRun(engine.prisma, name);
  const snapshot = await engine.runs.submit(key, { type: "end", state: "cancelled", by });
  const outcome = snapshot?.run.verdict ?? snapshot?.run.state;
  if (outcome === "cancelled") return key;
  throw new Refusal("CONFLICT", `The run "${name.runId}" of "${name.dagId}" has already ended: ${outcome}.`);
}
