import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { parseSpan } from "../time/dates.ts";
import { type RunInterval, type Scheduled, type ScheduledRun, Timetable } from "./timetable.ts";

/**
 * A run with a date takes the scheduled interval that holds it, and one with none the latest that is complete. Pass the
 * date as it was typed: a bare day means that day's first scheduled run, if it has one.
 */
export function manualInterval(dag: Scheduled, date: string | Date | undefined, now: Date): RunInterval {
  const { first, last } = parseSpan(date ?? now, dag.timezone);
  const timetable = Timetable.of(dag);
  const empty = { logicalDate: first, intervalStart: first, intervalEnd: first };
  if (!timetable || dag.schedule?.type === "once") return empty;

  const named = timetable.tickFrom(first.getTime());
  const logicalDate = date !== undefined && named <= last.getTime() ? new Date(named) : first;
  const tick =
    date === undefined ? timetable.latestDue(now.getTime()) : timetable.ticks.atOrBefore(logicalDate.getTime());
  if (!Number.isFinite(tick)) return empty;
  const { intervalStart, intervalEnd } = timetable.runAt(tick);
  return { logicalDate, intervalStart, intervalEnd };
}

/** The runs whose logical dates lie from `first` to `last`, as far as their intervals are over by `now`. */
export function* runsInRange(dag: Scheduled, first: Date, last: Date, now: Date): Generator<ScheduledRun> {
  let count = 0;
  for (const run of Timetable.of(dag)?.runsBetween(first.getTime(), last.getTime()) ?? []) {
    if (run.dueAt > now) return;
    if (++count > LIMITS.backfillDates) {
      const limit = LIMITS.backfillDates.toLocaleString("en-US");
      const advice = `Split it, with the first part ending before ${run.logicalDate.toISOString()}.`;
      throw invalid(`The range is over the limit of ${limit} dates. ${advice}`);
    }
    yield run;
  }
}
