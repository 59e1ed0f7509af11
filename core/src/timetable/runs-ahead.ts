import { DateTime } from "luxon";
import { namedZone } from "../time/dates.ts";
import { airflowRuns } from "./airflow-runs.ts";
import { type Scheduled, type ScheduledRun, scheduledRun, Timetable } from "./timetable.ts";

const MINUTE_MS = 60_000;

/** A DAG's schedule and how far it has got, as plain JSON. Instants are in milliseconds. */
export interface ScheduleCursor extends Scheduled {
  /** When the schedule was last switched on or changed. */
  since: number;
  last?: LastRun;
  /** The schedule changed while it was up to date, so its next run covers all the time since the last. */
  joinsLast?: boolean;
  /** Only its time of day or its zone changed, so its next run has the `ds` that it would have had. */
  nextDs?: string;
  /** Such a move can make two runs due at once. Until this instant neither counts as missed. */
  catchesUpUntil?: number;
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
  if (cursor.schedule?.airflow) {
    yield* airflowRuns(cursor.schedule, cursor.timezone, {
      last: cursor.last,
      since: cursor.since,
      now: now.getTime(),
    });
    return;
  }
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
  if (cursor.nextDs) yield* runsAhead(withLast(cursor, next), now);
  else yield* timetable.runsBetween(next.intervalEnd.getTime() + (looksAhead ? 0 : 1), end);
}

export function withLast(
  { schedule, timezone, since, catchesUpUntil }: ScheduleCursor,
  run: ScheduledRun,
): ScheduleCursor {
  const [logicalDate, intervalEnd] = [run.logicalDate.getTime(), run.intervalEnd.getTime()];
  const last = { logicalDate, intervalEnd, timezone, once: schedule?.type === "once" };
  return { schedule, timezone, since, catchesUpUntil, last };
}

/** The `ds` of the run that follows the last, whether or not it has been missed. */
export function dsAfterLast(cursor: ScheduleCursor): string | undefined {
  const timetable = Timetable.of(cursor);
  const run = timetable && cursor.last && runAfter(timetable, cursor, cursor.last);
  return run && dsOf(run.logicalDate.getTime(), cursor.timezone);
}

function nextRun(timetable: Timetable, cursor: ScheduleCursor, now: number): ScheduledRun | undefined {
  const catchesUp = cursor.schedule?.catchup || now < (cursor.catchesUpUntil ?? -Infinity);
  const tick = Math.max(
    timetable.tickFrom(timetable.start),
    catchesUp ? -Infinity : tickWithoutCatchUp(timetable, cursor, now),
  );
  const { last, joinsLast } = cursor;
  const following = last && runAfter(timetable, cursor, last);
  if (!Number.isFinite(tick)) return tick < 0 && catchesUp ? following : undefined;
  const earliest = timetable.runAt(tick);
  if (!last) return earliest;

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

function runAfter(timetable: Timetable, cursor: ScheduleCursor, last: LastRun): ScheduledRun | undefined {
  const following = timetable.looksAhead ? intervalAfter : tickAfter;
  return runForNextDs(timetable, cursor, last) ?? following(timetable, cursor, last);
}

/** After a move far to the east, that day's tick may lie before the last run's, and its time be covered already. */
function runForNextDs(
  timetable: Timetable,
  { nextDs, timezone }: ScheduleCursor,
  last: LastRun,
): ScheduledRun | undefined {
  if (!nextDs) return undefined;
  const tick = timetable.tickFrom(startOfDs(nextDs, timezone));
  const logicalDate = Math.max(tick, last.logicalDate + MINUTE_MS);
  const end = timetable.looksAhead ? timetable.ticks.after(tick) : logicalDate;
  return scheduledRun(logicalDate, last.intervalEnd, Math.max(end, last.intervalEnd));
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
  return dsOf(tick, timezone) > dsOf(last.logicalDate, last.timezone);
}

export function startOfDs(ds: string, timezone: string): number {
  return DateTime.fromISO(ds, { zone: namedZone(timezone) }).toMillis();
}

export function dsOf(instant: number, timezone: string): string {
  return DateTime.fromMillis(instant, { zone: namedZone(timezone) }).toISODate() ?? "";
}
