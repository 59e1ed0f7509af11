import { DateTime } from "luxon";
import { namedZone } from "../dates.ts";
import { type Scheduled, type ScheduledRun, scheduledRun, Timetable } from "./timetable.ts";

/** A DAG's schedule and how far it has got, as plain JSON. Instants are in milliseconds. */
export interface ScheduleCursor extends Scheduled {
  /** When the schedule was last switched on or changed. */
  since: number;
  last?: LastRun;
  /** The schedule changed while it was up to date, so its next run covers all the time since the last. */
  joinsLast?: boolean;
  /** Logical dates before the last run that a deploy asked to catch up on. Some of them may have run. */
  gaps?: { first: number; last: number };
}

/** The newest run that the schedule has dealt with. */
interface LastRun {
  logicalDate: number;
  intervalEnd: number;
  timezone: string;
  once: boolean;
}

/** The runs that the scheduler is to make, due or not, in order. */
export function* runsAhead(cursor: ScheduleCursor, now: Date): Generator<ScheduledRun> {
  const timetable = Timetable.of(cursor);
  if (!timetable) return;
  const { start, end, looksAhead } = timetable;
  const { schedule, since, last, gaps } = cursor;

  if (schedule?.type === "once") {
    const at = Number.isFinite(start) ? start : since;
    const hasRun = last !== undefined && (at <= last.logicalDate || (last.once && !Number.isFinite(start)));
    if (!hasRun && at <= end) yield scheduledRun(at, at, at);
    return;
  }
  if (gaps && last) {
    yield* timetable.runsBetween(Math.max(gaps.first, start), Math.min(gaps.last, last.logicalDate, end));
  }
  const next = nextRun(timetable, cursor, now.getTime());
  if (!next || next.logicalDate.getTime() > end) return;
  yield next;
  yield* timetable.runsBetween(next.intervalEnd.getTime() + (looksAhead ? 0 : 1), end);
}

function nextRun(timetable: Timetable, cursor: ScheduleCursor, now: number): ScheduledRun | undefined {
  const tick = Math.max(
    timetable.tickFrom(timetable.start),
    cursor.schedule?.catchup ? -Infinity : tickWithoutCatchUp(timetable, cursor, now),
  );
  if (!Number.isFinite(tick)) return undefined;
  const earliest = timetable.runAt(tick);
  const { last, joinsLast } = cursor;
  if (!last) return earliest;

  const following = timetable.looksAhead ? intervalAfter(timetable, cursor, last) : tickAfter(timetable, cursor, last);
  if (!following || following.dueAt >= earliest.dueAt) return following;
  const joins = joinsLast && timetable.start <= last.intervalEnd;
  return joins ? { ...earliest, intervalStart: new Date(last.intervalEnd) } : earliest;
}

/** Of the runs that were missed, only the latest is made. */
function tickWithoutCatchUp(timetable: Timetable, { schedule, since }: ScheduleCursor, now: number): number {
  // Switching such a schedule on must not send this morning's mail.
  const waitsForTick = schedule?.type === "dates" || (schedule?.type === "at" && schedule.start === undefined);
  const first = waitsForTick ? timetable.tickFrom(since) : timetable.latestDue(since);
  const latest = timetable.latestDue(now);
  return Math.max(first, latest <= timetable.end ? latest : timetable.ticks.atOrBefore(timetable.end));
}

/** It starts where the last run ended, even if the schedule has changed and that is no longer a tick. */
function intervalAfter({ ticks }: Timetable, { timezone }: ScheduleCursor, last: LastRun): ScheduledRun {
  const from = last.intervalEnd;
  const [tick, nextTick] = [ticks.atOrBefore(from), ticks.after(from)];
  if (tick > last.logicalDate && (tick === from || isNewDay(tick, timezone, last))) {
    return scheduledRun(tick, from, nextTick);
  }
  // The new intervals are longer, and this one is partly done.
  if (tick <= last.logicalDate && last.logicalDate < from) return scheduledRun(from, from, nextTick);
  // That day has had its run, so what is left of it goes to the next.
  return scheduledRun(nextTick, from, ticks.after(nextTick));
}

function tickAfter({ ticks }: Timetable, cursor: ScheduleCursor, last: LastRun): ScheduledRun | undefined {
  const { schedule, timezone, since } = cursor;
  const from = last.intervalEnd;
  const hasMoved = schedule?.type === "at" && !schedule.catchup && ticks.atOrBefore(from) !== from;
  // Moving today's run to a time that has passed does not run it again.
  const ranToday = hasMoved && !isNewDay(ticks.atOrBefore(since), timezone, last);
  const tick = ticks.after(ranToday ? Math.max(from, since - 1) : from);
  return Number.isFinite(tick) ? scheduledRun(tick, from, tick) : undefined;
}

/** Whether a run at that tick would have a later `ds` than the last run had. */
function isNewDay(tick: number, timezone: string, last: LastRun): boolean {
  const day = (instant: number, zone: string): string =>
    DateTime.fromMillis(instant, { zone: namedZone(zone) }).toISODate() ?? "";
  return day(tick, timezone) > day(last.logicalDate, last.timezone);
}
