import type { TaskState } from "../runs/states.ts";
import type { Encoded } from "../values/codec.ts";
import type { JsonSchema } from "../values/json-schema.ts";

/** What an instance waits for, as plain JSON. */
export type Wait =
  /** A runner is asked again and again. */
  | {
      type: "check";
      handle?: Encoded;
      /** Of an operator with a job: the id of the execution that began it. */
      token?: string;
      /** The version whose cancel hook ends that job. */
      versionId?: string;
      /** Present while a check is due and waits for admission: since when, and how often it was lost with its worker. */
      held?: { since: number; repeats: number };
    }
  | { type: "time"; at: string }
  | { type: "afterInterval"; ms: number }
  | Approval
  /** Its check takes the event, and is made when one has been sent. */
  | ({ type: "event" } & EventAddress)
  | WatchedWait;

/** Which events are meant. The key is empty for those that have none. */
export interface EventAddress {
  name: string;
  key: string;
}

export interface Approval {
  type: "approval";
  prompt: string;
  /** Present if there is a form: a runner's check then puts the answer through its real schema. */
  form?: { jsonSchema?: JsonSchema };
  decision?: Decision;
}

export interface Decision {
  approved: boolean;
  by: string;
  at: string;
  answer?: Encoded;
}

/** A wait on other runs. The engine checks them, and tells the planner the result. */
export type WatchedWait =
  | {
      type: "task";
      dagId: string;
      taskId?: string;
      offsetMs: number;
      allowed: TaskState[];
      failed: TaskState[];
      clearWithIt: boolean;
    }
  | { type: "run"; dagId: string; runId: string }
  /** `dependsOnPast`: the same task in the run before. */
  | { type: "past"; dagId: string };

export function isWatched(wait: Wait | null): wait is WatchedWait {
  return wait !== null && "dagId" in wait;
}
