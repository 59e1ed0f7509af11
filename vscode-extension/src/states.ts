import type { TaskState } from "@zonda/core/states";
import { duration } from "@zonda/ui/kit/time.tsx";

/** Each state has a codicon of its own, so that none is told by colour alone. */
export const LOOKS: Record<TaskState, { label: string; icon: string; color?: string }> = {
  pending: { label: "Pending", icon: "circle-large-outline" },
  scheduled: { label: "Scheduled", icon: "record" },
  queued: { label: "Queued", icon: "clock" },
  running: { label: "Running", icon: "loading~spin", color: "charts.blue" },
  waiting: { label: "Waiting", icon: "watch", color: "charts.purple" },
  up_for_retry: { label: "Up for retry", icon: "refresh", color: "list.warningForeground" },
  success: { label: "Success", icon: "pass", color: "charts.green" },
  failed: { label: "Failed", icon: "error", color: "charts.red" },
  cancelled: { label: "Cancelled", icon: "circle-slash" },
  skipped: { label: "Skipped", icon: "debug-step-over" },
  upstream_failed: { label: "Upstream failed", icon: "warning", color: "list.warningForeground" },
};

export interface Outcome {
  state: TaskState;
  startedAt?: string | null;
  endedAt?: string | null;
  /** Of a mapped task. */
  elements?: { total: number; finished: number } | null;
}

/** Such as "Success in 1.2 s" or "Running, 3 of 8". */
export function describeOutcome({ state, startedAt, endedAt, elements }: Outcome): string {
  const took = startedAt && endedAt ? ` in ${duration(Date.parse(endedAt) - Date.parse(startedAt))}` : "";
  return `${LOOKS[state].label}${took}${elements ? `, ${elements.finished} of ${elements.total}` : ""}`;
}
