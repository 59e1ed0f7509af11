import { hasTrigger, type ResumableWait } from "../dags/wait.ts";
import { recordAttempt } from "./attempts.ts";
import { update } from "./counters.ts";
import type { Draft } from "./draft.ts";
import { requestExecution, withdrawExecution } from "./request-executions.ts";
import type { Instance } from "./rows.ts";

// A body may end in a wait after which it is called again. That call is of the same attempt, and goes through the
// same states and limits as the first: scheduled, queued and running.

export function suspend(draft: Draft, instance: Instance, wait: ResumableWait): void {
  const dueAt = wait.resumeAt === undefined ? null : new Date(wait.resumeAt);
  const waitsForNews = wait.type === "approval" || hasTrigger(wait);
  const waiting = update(draft, instance, { state: "waiting", wait, dueAt, deadline: waitsForNews ? dueAt : null });
  recordAttempt(draft, waiting, "waiting");
  if (dueAt ? dueAt <= draft.now : !waitsForNews) resume(draft, waiting);
  else if (hasTrigger(wait)) {
    update(draft, waiting, { executionId: requestExecution(draft, "check", waiting, { wait }).id });
  }
}

/** The body is not queued until its trigger has stopped. */
export function resume(draft: Draft, instance: Instance): void {
  const { executionId: id } = instance;
  const executionId = id !== null && !withdrawExecution(draft, id) ? id : null;
  update(draft, instance, { state: "scheduled", executionId, dueAt: null, deadline: null, note: null });
}

/** An approval stays, as the record of who decided. */
export function continueAttempt(draft: Draft, instance: Instance, wait: ResumableWait, worker: string): void {
  if (wait.type === "deferred" && wait.startsOver) draft.forgetValues(instance);
  const record = wait.type === "approval" ? { ...wait, handle: undefined } : null;
  recordAttempt(draft, update(draft, instance, { state: "running", wait: record }), "running", null, worker);
}
