export const RUN_STATES = ["queued", "running", "success", "failed", "cancelled"] as const;
/** A run fails if any task, leaf or not, is failed or upstream_failed. Under Airflow's rules only the leaves count. */
export type RunState = (typeof RUN_STATES)[number];

export const TASK_STATES = [
  "pending",
  "scheduled",
  "queued",
  "running",
  "waiting",
  "up_for_retry",
  "success",
  "failed",
  "cancelled",
  "skipped",
  "upstream_failed",
] as const;
/** Where one task of one run stands. */
export type TaskState = (typeof TASK_STATES)[number];

export const RUN_TYPES = ["scheduled", "manual", "backfill", "asset"] as const;
export type RunType = (typeof RUN_TYPES)[number];

const FINISHED = new Set<TaskState>(["success", "failed", "cancelled", "skipped", "upstream_failed"]);

/** For a run or a task: nothing more happens to it unless someone clears or marks it. */
export function isFinished(state: TaskState): boolean {
  return FINISHED.has(state);
}
