import { instanceName, type Outcome, type Report } from "../execution.ts";
import { LIMITS } from "../limits.ts";
import { beginAttempt, cancelExternalJob, conclude, fail, succeed } from "./attempts.ts";
import { issue } from "./calls.ts";
import { update } from "./counters.ts";
import type { Draft } from "./draft.ts";
import { expand } from "./instances.ts";
import { settleParams } from "./lifecycle.ts";
import { settleHook } from "./notifiers.ts";
import type { Execution, Instance } from "./rows.ts";
import { beginWait, keepWaiting } from "./waits.ts";

export function claim(draft: Draft, execution: Execution, worker: string): void {
  if (execution.worker !== null) return;
  draft.putExecution(execution.id, { ...execution, worker });
  const instance = ownerOf(draft, execution);
  if (instance && execution.call === "body") beginAttempt(draft, instance, worker);
  if (instance && execution.call === "expand") update(draft, instance, { state: "running", startedAt: draft.now });
}

export function finish(draft: Draft, execution: Execution, { outcome, xcoms = [] }: Report): void {
  const owner = ownerOf(draft, execution);
  draft.putExecution(execution.id, undefined);
  const instance = owner && update(draft, owner, { executionId: null });
  if (execution.stopping) {
    // It started an outside job just as it was told to stop.
    if (execution.call === "body" && outcome.type === "waiting") cancelExternalJob(draft, execution, outcome.wait);
    if (instance) draft.wantReview(instance);
  } else if (execution.call === "params") {
    settleParams(draft, outcome);
  } else if (instance) {
    for (const [key, data] of xcoms) draft.putValue(instance, `xcom:${key}`, data);
    settleInstance(draft, instance, execution, outcome);
  } else {
    settleHook(draft, execution, outcome);
  }
}

/** A lost body may have done its work, so it counts as an attempt. Any other call is safe to send again. */
export function lose(draft: Draft, execution: Execution): void {
  if (execution.call === "body" || execution.stopping || execution.repeats >= LIMITS.repeats) {
    const message = `Its worker, ${execution.worker}, stopped or lost its connection before it had a result.`;
    finish(draft, execution, { outcome: { type: "failure", failure: { name: "WorkerLost", message } } });
    return;
  }
  const owner = ownerOf(draft, execution);
  draft.putExecution(execution.id, undefined);
  const { id } = issue(draft, { ...execution, repeats: execution.repeats + 1 });
  if (owner) update(draft, owner, { executionId: id });
}

/** A hook has none: it runs beside its instance, and changes no state. */
function ownerOf(draft: Draft, execution: Execution): Instance | undefined {
  const instance = draft.row(instanceName(execution));
  return instance?.executionId === execution.id ? instance : undefined;
}

function settleInstance(draft: Draft, instance: Instance, { call }: Execution, outcome: Outcome): void {
  switch (outcome.type) {
    case "success":
      return succeed(draft, instance, outcome);
    case "failure":
      return fail(draft, instance, outcome.failure, { ...outcome, final: outcome.final || call === "expand" });
    case "skip":
      conclude(draft, instance, "skipped", { note: outcome.reason ?? null });
      return;
    case "expanded":
      return expand(draft, instance, outcome);
    case "waiting":
      if (call === "body") return beginWait(draft, instance, outcome.wait);
      return keepWaiting(draft, update(draft, instance, { wait: outcome.wait }), outcome.note ?? null);
  }
}
