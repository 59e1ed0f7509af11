import { describeInterval, wallClock } from "./wall-clock.ts";

interface Covered {
  intervalStart: Date;
  intervalEnd: Date;
  dueAt?: Date;
}

/** "covers 2026-03-04 00:00 to 2026-03-05 00:00, due 2026-03-05 00:00 (Europe/Zurich)" */
export function coverage(run: Covered, timezone: string): string {
  const covered = describeInterval(run, timezone);
  const dueAt = run.dueAt && wallClock(run.dueAt, timezone);
  const due = dueAt && dueAt !== covered ? `, due ${dueAt}` : "";
  return `${run.intervalStart < run.intervalEnd ? "covers" : "for"} ${covered}${due} (${timezone})`;
}
