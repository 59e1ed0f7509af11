/** How the upstream tasks that have finished ended. */
export interface UpstreamCounts {
  success: number;
  failed: number;
  upstreamFailed: number;
  skipped: number;
}

export type Verdict = "run" | "wait" | "skipped" | "upstream_failed";

interface UpstreamSummary extends UpstreamCounts {
  /** Failed, or upstream_failed. */
  broken: number;
  allDone: boolean;
}

const whenDone = ({ allDone }: UpstreamSummary, verdict: Verdict): Verdict => (allDone ? verdict : "wait");

const RULES = {
  all_success: (s) => (s.broken ? "upstream_failed" : s.skipped ? "skipped" : whenDone(s, "run")),
  all_failed: (s) => (s.success || s.skipped ? "skipped" : whenDone(s, "run")),
  all_done: (s) => whenDone(s, "run"),
  all_done_min_one_success: (s) => (s.skipped ? "skipped" : whenDone(s, s.success ? "run" : "upstream_failed")),
  all_skipped: (s) => (s.success || s.broken ? "skipped" : whenDone(s, "run")),
  one_success: (s) => (s.success ? "run" : whenDone(s, s.broken ? "upstream_failed" : "skipped")),
  one_failed: (s) => (s.broken ? "run" : whenDone(s, "skipped")),
  one_done: (s) => (s.success || s.failed ? "run" : whenDone(s, "skipped")),
  none_failed: (s) => (s.broken ? "upstream_failed" : whenDone(s, "run")),
  none_failed_min_one_success: (s) => (s.broken ? "upstream_failed" : whenDone(s, s.success ? "run" : "skipped")),
  none_skipped: (s) => (s.skipped ? "skipped" : whenDone(s, "run")),
  always: () => "run",
} as const satisfies Record<TriggerRule, (upstream: UpstreamSummary) => Verdict>;

export const TRIGGER_RULES = [
  "all_success",
  "all_failed",
  "all_done",
  "all_done_min_one_success",
  "all_skipped",
  "one_success",
  "one_failed",
  "one_done",
  "none_failed",
  "none_failed_min_one_success",
  "none_skipped",
  "always",
] as const;
/** What must be true of a task's upstream tasks for it to run. */
export type TriggerRule = (typeof TRIGGER_RULES)[number];

export function evaluateTriggerRule(rule: TriggerRule, counts: UpstreamCounts, upstreamTotal: number): Verdict {
  if (upstreamTotal === 0) return "run";
  const broken = counts.failed + counts.upstreamFailed;
  return RULES[rule]({ ...counts, broken, allDone: counts.success + counts.skipped + broken === upstreamTotal });
}
