import { TASK_STATES, type TaskState } from "./states.ts";

/** How the API spells the states of thousands of tasks in one string. */
export const STATE_LETTERS: Record<TaskState, string> = {
  pending: "p",
  scheduled: "d",
  queued: "q",
  running: "r",
  waiting: "w",
  up_for_retry: "y",
  success: "s",
  failed: "f",
  cancelled: "c",
  skipped: "k",
  upstream_failed: "u",
};

export const STATES_BY_LETTER: ReadonlyMap<string, TaskState> = new Map(
  TASK_STATES.map((state) => [STATE_LETTERS[state], state]),
);
