import { isDeepStrictEqual } from "node:util";
import type { ScheduleSpec } from "../dags/manifest.ts";
import { DAY_MS } from "../time/duration.ts";
import { daysIfOnceADay } from "./cron.ts";
import { dsAfterLast, dsOf, runsAhead, type ScheduleCursor, startOfDs, withLast } from "./runs-ahead.ts";
import { type Scheduled, type ScheduledRun, Timetable } from "./timetable.ts";

/** The cursor of a DAG that is seen for the first time. */
export function newCursor({ schedule, timezone }: Scheduled, now: Date): ScheduleCursor {
  return { schedule, timezone, since: now.getTime() };
}

/** After a pause, or after the DAG was gone. */
export function resumed(cursor: ScheduleCursor, now: Date): ScheduleCursor {
  return { ...cursor, since: now.getTime(), joinsLast: false, catchesUpUntil: undefined };
}

/** Once `run`, the first of those ahead, has been made or was not needed. */
export function movedPast(cursor: ScheduleCursor, run: ScheduledRun): ScheduleCursor {
  const { gaps } = cursor;
  if (gaps && isInGaps(cursor, run)) return { ...cursor, gaps: { ...gaps, first: run.logicalDate.getTime() + 1 } };
  return withLast(cursor, run);
}

export function isInGaps({ last }: ScheduleCursor, run: ScheduledRun): boolean {
  return last !== undefined && run.logicalDate.getTime() <= last.logicalDate;
}

/** After a deploy, which may have changed the schedule. */
export function redeployed(cursor: ScheduleCursor, { schedule, timezone }: Scheduled, now: Date): ScheduleCursor {
  if (timezone === cursor.timezone && isDeepStrictEqual(timing(schedule), timing(cursor.schedule))) {
    return isDeepStrictEqual(schedule?.assets, cursor.schedule?.assets) ? cursor : { ...cursor, schedule };
  }
  const { last } = cursor;
  // Airflow goes on from its last run, whatever has changed.
  if (schedule?.airflow) return { ...newCursor({ schedule, timezone }, now), last };
  const [wasNext] = runsAhead(cursor, now);
  const joinsLast = last !== undefined && wasNext?.intervalStart.getTime() === last.intervalEnd;
  const nextDs = runOnSameDays(schedule, cursor.schedule) ? dsAfterLast(cursor) : undefined;
  return {
    ...newCursor({ schedule, timezone }, now),
    last,
    joinsLast,
    nextDs,
    catchesUpUntil: nextDs && joinsLast ? now.getTime() + DAY_MS : undefined,
    gaps: gapsOpenedBy({ schedule, timezone }, cursor),
  };
}

function timing(schedule: ScheduleSpec | undefined): ScheduleSpec | undefined {
  return schedule && { ...schedule, paused: false, assets: undefined };
}

/** Whether both make one run a day, on the same days. */
function runOnSameDays(a: ScheduleSpec | undefined, b: ScheduleSpec | undefined): boolean {
  if (!a || !b || a.type !== b.type || !("expression" in a && "expression" in b)) return false;
  const days = daysIfOnceADay(a.expression);
  return days !== undefined && days === daysIfOnceADay(b.expression);
}

/** The dates behind the cursor that the new schedule catches up on, and that the old one did not. */
function gapsOpenedBy(dag: Scheduled, cursor: ScheduleCursor): ScheduleCursor["gaps"] {
  const { last, gaps } = cursor;
  const [next, old] = [Timetable.of(dag), Timetable.of(cursor)];
  if (!last || !next || !dag.schedule?.catchup) return undefined;
  if (!old || !cursor.schedule?.catchup) return { first: next.start, last: last.logicalDate };

  const bounds = gaps ? [gaps.first, gaps.last] : [];
  if (next.start < old.start) {
    // Only whole intervals count: a change of zone moves `start` too, and must not repeat the first day.
    const [first] = old.runsBetween(old.start, Infinity);
    const lastMissed =
      first && runOnSameDays(dag.schedule, cursor.schedule)
        ? next.ticks.atOrBefore(startOfDs(dsOf(first.logicalDate.getTime(), cursor.timezone), dag.timezone) - 1)
        : next.latestDue(first?.intervalStart.getTime() ?? old.start);
    if (lastMissed >= next.start) bounds.push(next.start, lastMissed);
  }
  if (dag.schedule.type === "dates") {
    const known = new Set(cursor.schedule.type === "dates" ? cursor.schedule.dates : []);
    bounds.push(...dag.schedule.dates.filter((date) => !known.has(date)).map(Date.parse));
  }
  return bounds.length > 0 ? { first: Math.min(...bounds), last: Math.max(...bounds) } : undefined;
}
