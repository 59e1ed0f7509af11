import type { Wait } from "@zonda/core/dags";
import type { Outcome } from "@zonda/core/runs";
import type { Json, JsonObject } from "../python/index.ts";
import type { PythonTaskCall } from "../tasks/call.ts";
import { runTask } from "../tasks/run-task.ts";
import { Supervisor } from "../tasks/supervisor.ts";
import { unsupported } from "../tasks/unsupported.ts";
import { RETURN_KEY } from "../tasks/xcoms.ts";
import {
  failedDeferral,
  handleFor,
  type Next,
  notBefore,
  type Pause,
  type Progress,
  progressOf,
  waitFor,
} from "./pause.ts";
import { approvalFor, eventOf, type Question } from "./question.ts";
import { watchTrigger } from "./triggerer.ts";

/** Calls a task's body, for the first time in its attempt or after a wait, and says what it waits for next. */
export async function runBody(call: PythonTaskCall): Promise<Outcome> {
  const progress = progressOf(call.execution);
  const resume = { pokes: progress.pokes, ...nextOf(progress, call.execution.payload?.wait) };
  const answer = (message: JsonObject): Promise<Json> | undefined => {
    if (message.type === "GetTaskRescheduleStartDate")
      return Promise.resolve({ type: "TaskRescheduleStartDate", start_date: progress.firstPokeAt ?? null });
    if (message.type !== "CreateHITLDetailPayload") return undefined;
    progress.question = message as Question;
    return Promise.resolve({ ...message, type: "HITLDetailRequestResult" });
  };
  const outcome = await runTask(call, { resume, answer });
  if (outcome.type !== "paused") return outcome;
  const pause = outcome.pause as Pause;
  return {
    type: "waiting",
    wait: pause.type === "input" ? waitForPerson(pause, progress) : waitFor(pause, progress, new Date()),
  };
}

/** The check of a deferred task. It needs no DAG file: the wait holds all there is to know of the trigger. */
export async function runTrigger(call: PythonTaskCall): Promise<Outcome> {
  const { trigger: pause, ...progress } = progressOf(call.execution);
  const wait = call.execution.payload?.wait;
  if (!pause || !wait) throw new Error("The task is not deferred.");
  const supervisor = new Supervisor(call);
  const ending = await watchTrigger(pause, { ...call, answer: supervisor.answer });
  const goOn = (next: Next): Outcome => ({
    type: "waiting",
    wait: { type: "deferred", handle: handleFor({ ...progress, next }) },
  });
  const { fault, xcoms } = supervisor;
  if (fault && ending.type !== "stopped") return { type: "failure", failure: fault };
  const hasSucceeded = ending.type === "ends" && ending.state === "success";
  const output = xcoms.pushed.get(RETURN_KEY);
  if (hasSucceeded) xcoms.pushed.delete(RETURN_KEY);
  supervisor.close();
  switch (ending.type) {
    // Its worker is going, and another starts it again. If it was withdrawn instead, no outcome counts.
    case "stopped":
      return { type: "waiting", wait };
    case "event":
      return goOn({ method: pause.next.method, kwargs: ending.kwargs });
    case "failed":
      return goOn(failedDeferral("Trigger failure", ending.traceback));
    case "ends": {
      if (ending.state !== "failed") return hasSucceeded ? { type: "success", output } : { type: "skip" };
      const failure = { name: "TaskFailedEvent", message: "The task's trigger said that it failed." };
      return { type: "failure", failure, final: !ending.mayRetry };
    }
  }
}

function nextOf({ next, question }: Progress, wait: Wait | undefined): Next | undefined {
  if (wait?.type !== "approval" || !next || !question) return next;
  return { ...next, added: { event: eventOf(question, wait.decision, new Date()) } };
}

function waitForPerson({ next, timeoutAt }: Extract<Pause, { type: "input" }>, progress: Progress): Wait {
  if (!progress.question) throw unsupported("waiting for input without a question for a person");
  const resumeAt = timeoutAt === null ? undefined : notBefore(timeoutAt);
  return { ...approvalFor(progress.question), handle: handleFor({ ...progress, next }), resumeAt };
}
