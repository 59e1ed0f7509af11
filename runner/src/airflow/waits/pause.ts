import { handleOf, type Wait } from "@zonda/core/dags";
import type { ClaimedExecution } from "@zonda/core/runs";
import { decode, encode, type Encoded } from "@zonda/core/values";
import type { Json, JsonObject } from "../python/index.ts";
import type { Question } from "./question.ts";

/** The operator's method to go on with. Its `kwargs` are serialized by Airflow, and only Python reads them. */
export type Next = { method: string; kwargs?: Json; added?: JsonObject };

/** Why a task's process ended before the task did, as zonda_airflow/waits.py tells it. Times are ISO instants. */
export type Pause =
  | { type: "reschedule"; at: string }
  | { type: "time"; at: string; ends: boolean; next: Next; timeoutAt: string | null }
  | { type: "input"; next: Next; timeoutAt: string | null }
  | TriggerPause;

export type TriggerPause = { type: "trigger"; trigger: JsonObject; next: Next; timeoutAt: string | null };

/** What an attempt keeps from one of its calls to the next, as its wait's handle. */
export interface Progress {
  /** How often it has been rescheduled, and when that was first. */
  pokes?: number;
  firstPokeAt?: string;
  /** For when the wait is over. */
  next?: Next;
  trigger?: TriggerPause;
  /** The last that it put to a person. */
  question?: Question;
}

export function progressOf({ payload }: Pick<ClaimedExecution, "payload">): Progress {
  const handle = handleOf(payload?.wait);
  return handle === undefined ? {} : (decode(handle) as Progress);
}

export function handleFor(progress: Progress): Encoded {
  return encode(progress, "What the task keeps while it waits");
}

/** Has the operator's `resume_execution` raise, so that a sensor's `soft_fail` and the task's callbacks apply. */
export function failedDeferral(error: "Trigger timeout" | "Trigger failure", traceback?: string[]): Next {
  return { method: "__fail__", added: { error, traceback } };
}

/** The wait for anything but a person. */
export function waitFor(pause: Exclude<Pause, { type: "input" }>, before: Progress, now: Date): Wait {
  const { pokes = 0, firstPokeAt, question } = before;
  if (pause.type === "reschedule") {
    const handle = handleFor({ pokes: pokes + 1, firstPokeAt: firstPokeAt ?? now.toISOString() });
    return { type: "deferred", handle, resumeAt: notBefore(pause.at), startsOver: true };
  }
  const kept = { pokes, firstPokeAt, question };
  const timeoutAt = pause.timeoutAt === null ? undefined : notBefore(pause.timeoutAt);
  const timedOut = { ...kept, next: failedDeferral("Trigger timeout") };
  if (pause.type === "trigger") {
    return {
      type: "deferred",
      handle: handleFor({ ...timedOut, trigger: pause }),
      resumeAt: timeoutAt,
      hasTrigger: true,
    };
  }
  const at = notBefore(pause.at);
  if (timeoutAt !== undefined && new Date(timeoutAt) < new Date(at)) {
    return { type: "deferred", handle: handleFor(timedOut), resumeAt: timeoutAt };
  }
  if (pause.ends) return { type: "time", at };
  return { type: "deferred", handle: handleFor({ ...kept, next: pause.next }), resumeAt: at };
}

/** Python counts microseconds, and must find that the time has come. */
export function notBefore(instant: string): string {
  return new Date(Date.parse(instant) + Number(hasMicroseconds(instant))).toISOString();
}

export function hasMicroseconds(instant: string): boolean {
  return /\.\d{3}\d*[1-9]/.test(instant);
}
