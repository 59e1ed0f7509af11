import { DateTime } from "luxon";
import type { AirflowTiming, Delta, ListedRuns, Resumption } from "../dags/airflow-timing.ts";
import type { ScheduleSpec } from "../dags/manifest.ts";
import { namedZone } from "../time/dates.ts";
import { airflowCronTicks, airflowTickBefore } from "./airflow-ticks.ts";
import { evenTicks, listedTicks, type Ticks } from "./ticks.ts";
import { type RunInterval, type ScheduledRun, scheduledRun } from "./timetable.ts";

/** Airflow works out a DAG's next run this often, so a run that is less late than this keeps its date. */
const PARSE_INTERVAL_MS = 30_000;
const NO_TIME: Delta = { ms: 0 };

/** Instants are in milliseconds, and a bound that is not set is ±Infinity. */
interface Situation {
  start: number;
  end: number;
  catchup: boolean;
  /** When the schedule was switched on. */
  since: number;
  now: number;
}

type LastRun = { logicalDate: number; intervalEnd: number } | undefined;
type NextRun = (last: LastRun) => ScheduledRun | undefined;
type Form<Type> = ScheduleSpec & { type: Type };

/** The runs that Airflow's timetable of that form makes. Unlike Zonda's own, each follows only from the one before. */
export function* airflowRuns(
  schedule: ScheduleSpec,
  timezone: string,
  { last, ...times }: { last?: LastRun; since: number; now: number },
): Generator<ScheduledRun> {
  const start = schedule.start === undefined ? -Infinity : Date.parse(schedule.start);
  const end = schedule.end === undefined ? Infinity : Date.parse(schedule.end);
  const next = timetableOf(schedule, timezone, { start, end, catchup: schedule.catchup, ...times });
  for (let run = next(last); run; ) {
    yield run;
    run = next({ logicalDate: run.logicalDate.getTime(), intervalEnd: run.intervalEnd.getTime() });
  }
}

/** What Airflow infers for a manual run: unlike Zonda's own, an interval that is over by the run's date. */
export function airflowManualInterval(schedule: ScheduleSpec, timezone: string, logicalDate: Date): RunInterval {
  const at = logicalDate.getTime();
  const covering = (start: number, end: number): RunInterval => ({
    logicalDate,
    intervalStart: new Date(start),
    intervalEnd: new Date(end),
  });
  if (schedule.type === "cron") {
    const zone = namedZone(timezone);
    const end = airflowCronTicks(schedule.expression, zone).atOrBefore(at);
    return covering(airflowTickBefore(schedule.expression, zone, end), end);
  }
  if (schedule.type === "dates" && schedule.airflow?.restrictToEvents) {
    const runs = listedRuns(schedule);
    const run = runs.findLast(({ dueAt }) => dueAt <= logicalDate) ?? runs[0];
    if (run) return covering(run.intervalStart.getTime(), run.intervalEnd.getTime());
  }
  return covering(shifted(at, schedule.airflow?.interval ?? (schedule.type === "every" ? schedule : NO_TIME), -1), at);
}

function timetableOf(schedule: ScheduleSpec, timezone: string, situation: Situation): NextRun {
  const { interval } = schedule.airflow ?? {};
  switch (schedule.type) {
    case "at":
      return cronTrigger([schedule.expression].flat(), timezone, schedule.airflow ?? {}, situation);
    case "cron":
      return cronIntervals(airflowCronTicks(schedule.expression, namedZone(timezone)), situation);
    case "every":
      return interval ? deltaTrigger(schedule, interval, situation) : deltaIntervals(schedule, situation);
    case "dates":
      return listed(listedRuns(schedule), schedule.airflow?.listed, situation);
    case "once": {
      const { start, since } = situation;
      return (last) => (last ? undefined : runAtTick(Number.isFinite(start) ? start : since, NO_TIME, situation));
    }
    case "assets":
      return () => undefined;
  }
}

function cronTrigger(crons: string[], timezone: string, timing: AirflowTiming, situation: Situation): NextRun {
  const { start, catchup, since, now } = situation;
  const ticks = airflowCronTicks(crons, namedZone(timezone));
  const firstWithNoStart = (): number => {
    const recent = crons.flatMap((cron) => recentTick(airflowCronTicks(cron, namedZone(timezone)), timing, since));
    return recent.length > 0 ? Math.max(...recent) : ticks.after(since);
  };
  return (last) => {
    const first = Number.isFinite(start) ? ticks.after(start - 1) : last ? -Infinity : firstWithNoStart();
    const following = last ? ticks.after(last.intervalEnd) : first;
    const tick = catchup ? following : Math.max(following, first, ticks.atOrBefore(now));
    return runAtTick(tick, timing.interval ?? NO_TIME, situation);
  };
}

/** The tick before that instant, if it is recent enough to be run still. */
function recentTick(ticks: Ticks, { runImmediately }: AirflowTiming, instant: number): number[] {
  const tick = ticks.atOrBefore(instant);
  const oldest = runImmediately ?? Math.max((ticks.after(instant) - tick) / 10, 300_000);
  return oldest === true || instant - tick <= oldest ? [tick] : [];
}

function cronIntervals(ticks: Ticks, situation: Situation): NextRun {
  const { start, catchup, now } = situation;
  const first = Math.max(
    Number.isFinite(start) ? ticks.after(start - 1) : start,
    catchup ? -Infinity : ticks.atOrBefore(ticks.atOrBefore(now) - 1),
  );
  const after = (from: number): number => ticks.after(from);
  return (last) => runFrom(last ? Math.max(first, ticks.atOrBefore(last.intervalEnd)) : first, after, last, situation);
}

function deltaTrigger(delta: Delta, interval: Delta, situation: Situation): NextRun {
  const { start, catchup } = situation;
  return (last) => {
    const following = last ? shifted(last.intervalEnd, delta, 1) : start;
    const tick = catchup ? following : whenSeen(Math.max(following, start), delta, situation);
    return runAtTick(tick, interval, situation);
  };
}

function deltaIntervals(delta: Delta, situation: Situation): NextRun {
  const { start, catchup, now } = situation;
  const after = (from: number): number => shifted(from, delta, 1);
  const latestEnd = (last: LastRun): number => {
    if (!delta.months) return evenTicks(0, delta.ms).atOrBefore(now);
    if (!Number.isFinite(start)) return whenSeen(last ? after(last.intervalEnd) : -Infinity, delta, situation);
    let end = start;
    while (after(end) <= now) end = after(end);
    return end;
  };
  return (last) => {
    const first = catchup ? start : Math.max(start, shifted(latestEnd(last), delta, -1));
    return runFrom(Math.max(first, last?.intervalEnd ?? first), after, last, situation);
  };
}

/** Without catch-up, a delta that is late counts on from the moment at which that is noticed. */
function whenSeen(due: number, delta: Delta, { since, now }: Situation): number {
  const at = Math.max(due, since);
  return now < Math.min(at + PARSE_INTERVAL_MS, shifted(at, delta, 1)) ? at : now;
}

function listedRuns({ dates, airflow }: Form<"dates">): ScheduledRun[] {
  return dates.map(Date.parse).map((date, index) => {
    const [endMs, dueMs] = airflow?.listed?.spans[index] ?? [0, 0];
    return { ...scheduledRun(date, date, date + endMs), dueAt: new Date(date + dueMs) };
  });
}

function listed(all: ScheduledRun[], custom: ListedRuns | undefined, situation: Situation): NextRun {
  const { start, end, catchup, since, now } = situation;
  const runs = all.filter(({ logicalDate }) => start <= logicalDate.getTime() && logicalDate.getTime() <= end);
  const byDue = new Map(runs.map((run) => [run.dueAt.getTime(), run]));
  const dues = listedTicks([...byDue.keys()]);
  const ends = new Map(runs.map((run) => [run.intervalEnd.getTime(), run.dueAt.getTime()]));
  const endTicks = listedTicks([...ends.keys()]);
  // A date that came while the schedule was on is run even if the scheduler is late for it.
  const notBefore: Record<Resumption, number> = {
    earliest: -Infinity,
    latest: dues.atOrBefore(now),
    coming: Math.max(dues.after(since - 1), dues.atOrBefore(now)),
  };
  return (last) => {
    const following = ends.get(endTicks.after(last?.intervalEnd ?? -Infinity)) ?? Infinity;
    const resumption = catchup ? "earliest" : (custom?.[last ? "later" : "first"] ?? "coming");
    return byDue.get(Math.max(following, notBefore[resumption]));
  };
}

function runAtTick(tick: number, interval: Delta, { end }: Situation): ScheduledRun | undefined {
  if (!Number.isFinite(tick) || tick > end) return undefined;
  const from = shifted(tick, interval, -1);
  return scheduledRun(from, from, tick);
}

function runFrom(
  instant: number,
  after: (from: number) => number,
  last: LastRun,
  { end }: Situation,
): ScheduledRun | undefined {
  // After a change of schedule, that interval may be the one that has just run.
  const from = last && instant <= last.logicalDate ? after(instant) : instant;
  return Number.isFinite(from) && from <= end ? scheduledRun(from, from, after(from)) : undefined;
}

function shifted(instant: number, { months, ms }: Delta, sign: 1 | -1): number {
  if (!months) return instant + sign * ms;
  const moved = DateTime.fromMillis(instant, { zone: "utc" }).plus({ months: sign * months });
  return moved.toMillis() + sign * ms;
}
