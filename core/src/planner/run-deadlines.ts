import { RUN_ITSELF, UNMAPPED } from "../runs/execution.ts";
import { isFinished } from "../runs/states.ts";
import { skipUnfinished } from "./airflow/run-end.ts";
import type { Draft } from "./draft.ts";
import { endEarly, failedTasks } from "./lifecycle.ts";
import { notifyOfRun } from "./request-executions.ts";

/** Acts on the run's SLAs and time-out, as far as they have fallen due. */
export function enforceDeadlines(draft: Draft): void {
  if (isFinished(draft.run.state)) return;
  for (let sla = nextSla(draft); sla && sla.at <= draft.now.getTime(); sla = nextSla(draft)) {
    const { taskId, at } = sla;
    draft.updateRun({ slasChecked: draft.run.slasChecked + 1 });
    if (endOf(draft, taskId) <= at) continue;
    draft.updateRun({ slaMissed: true });
    notifyOfRun(draft, "onSlaMiss", () => ({ ...failedTasks(draft), ...(taskId !== RUN_ITSELF && { late: taskId }) }));
  }
  const timeoutAt = timeOutOf(draft);
  if (timeoutAt <= draft.now.getTime() && draft.total("unfinished") > 0) {
    const message = `The run was still going at its time-out, ${new Date(timeoutAt).toISOString()}.`;
    if (draft.graph.manifest.rules) skipUnfinished(draft, message);
    endEarly(draft, "failed", { name: "RunTimedOut", message, source: draft.graph.manifest.source }, message);
  }
}

export function setNextDeadline(draft: Draft): void {
  const at = isFinished(draft.run.state) ? Infinity : Math.min(nextSla(draft)?.at ?? Infinity, timeOutOf(draft));
  if (at !== (draft.run.wakeAt?.getTime() ?? Infinity)) {
    draft.updateRun({ wakeAt: at === Infinity ? null : new Date(at) });
  }
}

function nextSla({ graph, run }: Draft): { taskId: string; at: number } | undefined {
  const sla = graph.slas[run.slasChecked];
  return sla && { taskId: sla.taskId, at: run.dueAt.getTime() + sla.ms };
}

function timeOutOf({ graph: { manifest }, run }: Draft): number {
  const applies = run.state === "running" && !run.verdict;
  return applies && run.startedAt && manifest.timeoutMs !== undefined
    ? run.startedAt.getTime() + manifest.timeoutMs
    : Infinity;
}

function endOf(draft: Draft, taskId: string): number {
  if (taskId === RUN_ITSELF) return draft.total("unfinished") > 0 ? Infinity : draft.now.getTime();
  const instance = draft.instance({ taskId: draft.spec({ taskId }).mappedBy ?? taskId, mapIndex: UNMAPPED });
  return instance && isFinished(instance.state) && instance.endedAt ? instance.endedAt.getTime() : Infinity;
}
