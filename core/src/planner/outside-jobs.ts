import type { Wait } from "../dags/wait.ts";
import type { InstanceId, Outcome } from "../runs/execution.ts";
import type { Draft } from "./draft.ts";
import { addExecution, requestExecution } from "./request-executions.ts";
import type { Execution, Instance } from "./rows.ts";

// An outside job is what a wait has to cancel if it ends early: an operator's job, or the run that triggerDag made.

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5_000;

/** A body says what it is about to start, so that the job is known however the body ends. Null takes that back. */
export function recordJob(draft: Draft, execution: Execution, wait: Wait | null): void {
  // One that was told to stop may say more of a job that it has begun, but may begin none.
  if (execution.call !== "body" || (execution.stopping && !execution.payload)) return;
  draft.putExecution(execution.id, { ...execution, payload: wait && { wait: withJobVersion(draft, execution, wait) } });
}

/** A clear may move the run to a version that has another operator there, which could not cancel this job. */
export function withJobVersion(draft: Draft, id: InstanceId, wait: Wait): Wait {
  return wait.type === "check" && hasCancelHook(draft, id) ? { versionId: draft.run.versionId, ...wait } : wait;
}

/** Gives the id of the execution that cancels the wait's job, if it has one. No attempt starts until that has ended. */
export function cancelJob(draft: Draft, caller: InstanceId & { attempt: number }, wait?: Wait | null): string | null {
  const hasHook = wait?.type === "check" && (wait.versionId !== undefined || hasCancelHook(draft, caller));
  return hasHook || wait?.type === "run" ? requestExecution(draft, "cancel", caller, { wait }).id : null;
}

/** Once an instance has succeeded there is nothing to cancel, unless its job leaves something behind. */
export function jobToCleanUp(draft: Draft, instance: Instance): Wait | null {
  const { wait } = instance;
  return wait?.type === "check" && draft.spec(instance).waiting?.cleansUp ? { ...wait, isOver: true } : null;
}

/** A cancel whose job has yet to end is sent again after a pause, and holds no slot meanwhile. Gives its new id. */
export function repeatCancel(draft: Draft, execution: Execution, outcome: Outcome): string | null {
  if (execution.call !== "cancel" || outcome.type !== "waiting") return null;
  const pauseMs = Math.min((execution.payload?.pauseMs ?? FIRST_PAUSE_MS / 2) * 2, LONGEST_PAUSE_MS);
  const payload = { ...execution.payload, pauseMs };
  return addExecution(draft, { ...execution, payload, repeats: 0, dueAt: draft.after(pauseMs) }).id;
}

function hasCancelHook(draft: Draft, { taskId }: InstanceId): boolean {
  return draft.graph.nodes.get(taskId)?.spec.waiting?.hasCancelHook === true;
}
