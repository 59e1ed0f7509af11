import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { newCursor } from "./cursor.ts";
import { runsAhead } from "./runs-ahead.ts";
import type { Scheduled, ScheduledRun } from "./timetable.ts";

export interface UpcomingRun {
  logicalDate: Date;
  interval: { start: Date; end: Date };
  dueAt: Date;
}

/** The runs that the scheduler would make next, due or not, if it first saw this DAG, unpaused, at `now`. */
export function upcomingRuns(dag: Scheduled, now: Date, count: number): UpcomingRun[] {
  refuseBadCount(count);
  return takeRuns(runsAhead(newCursor(dag, now), now), count).map(
    ({ logicalDate, intervalStart, intervalEnd, dueAt }) => ({
      logicalDate,
      interval: { start: intervalStart, end: intervalEnd },
      dueAt,
    }),
  );
}

export function refuseBadCount(count: number): void {
  if (Number.isInteger(count) && count >= 0 && count <= LIMITS.upcomingRuns) return;
  throw invalid(`The count of runs must be a whole number from 0 to ${LIMITS.upcomingRuns}.`);
}

/** The next few, as far as they are due by `dueBy`. It leaves `runs` open. */
export function takeRuns(runs: Iterator<ScheduledRun, void>, count: number, dueBy?: Date): ScheduledRun[] {
  const taken: ScheduledRun[] = [];
  while (taken.length < count) {
    const { value: run } = runs.next();
    if (!run || (dueBy && run.dueAt > dueBy)) break;
    taken.push(run);
  }
  return taken;
}
