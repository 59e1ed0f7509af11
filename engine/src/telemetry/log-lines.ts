import type { Attempt, Run } from "@zonda/core/planner";
import type { Logger } from "pino";
import { durationMs, type Observer } from "./milestones.ts";

/** Ids, states and times only. Params, outputs and the text of errors are users' data, and stay behind the API. */
export function logMilestones(log: Logger): Observer {
  return (milestone) => {
    const { run } = milestone;
    const ofRun = { event: milestone.type, dagId: run.dagId, runId: run.runId, runKey: run.key };
    const ofAttempt = ({ taskId, mapIndex, number }: Attempt): object => ({
      ...ofRun,
      taskId,
      mapIndex,
      attempt: number,
    });
    switch (milestone.type) {
      case "runStarted":
        return log.info({ ...ofRun, delayMs: milestone.delayMs }, "A run started.");
      case "runEnded":
        return log.info({ ...ofRun, ...outcomeOf(run) }, "A run ended.");
      case "attemptStarted": {
        const { attempt, queued } = milestone;
        const taken = { worker: attempt.worker ?? undefined, queue: queued?.queue, queuedMs: queued?.ms };
        return log.info({ ...ofAttempt(attempt), ...taken }, "An attempt started.");
      }
      case "attemptEnded":
        return log.info({ ...ofAttempt(milestone.attempt), ...outcomeOf(milestone.attempt) }, "An attempt ended.");
    }
  };
}

function outcomeOf(ended: Run | Attempt): object {
  return { state: ended.state, durationMs: durationMs(ended), error: ended.failure?.name };
}
