import type { Manifest, ScheduleSpec } from "../dags/manifest.ts";
import { namedZone } from "../time/dates.ts";
import { airflowCronTicks } from "./airflow-ticks.ts";
import { cronTicks } from "./cron-ticks.ts";
import { evenTicks, listedTicks, type Ticks } from "./ticks.ts";

/** As much of a manifest as says when its DAG runs. */
export type Scheduled = Pick<Manifest, "schedule" | "timezone">;

export interface RunInterval {
  logicalDate: Date;
  intervalStart: Date;
  intervalEnd: Date;
}

export interface ScheduledRun extends RunInterval {
  dueAt: Date;
}

/** The runs that a schedule's ticks stand for. Each tick is a logical date, and each run is due as its interval ends. */
export class Timetable {
  readonly ticks: Ticks;
  /** Whether a run covers the time from its tick to the next, and not from the tick before. */
  readonly looksAhead: boolean;
  /** The bounds of the scheduled logical dates, both included. Backfills and manual runs are free of them. */
  readonly start: number;
  readonly end: number;

  private constructor({ type, start, end }: ScheduleSpec, ticks: Ticks) {
    this.ticks = ticks;
    this.looksAhead = type === "cron" || type === "every";
    this.start = start === undefined ? -Infinity : Date.parse(start);
    this.end = end === undefined ? Infinity : Date.parse(end);
  }

  /** None if the DAG's runs are only triggered or started by assets, or if its dates can't be told from its ticks. */
  static of({ schedule, timezone }: Scheduled): Timetable | undefined {
    // Airflow counts a delta from the run before, and dates a run with an interval by where that begins.
    if (schedule?.airflow && (schedule.type === "every" || (schedule.type === "at" && schedule.airflow.interval)))
      return undefined;
    switch (schedule?.type) {
      case "cron":
      case "at": {
        const ticksOf = schedule.airflow ? airflowCronTicks : cronTicks;
        return new Timetable(schedule, ticksOf(schedule.expression, namedZone(timezone)));
      }
      case "every":
        return new Timetable(schedule, evenTicks(schedule.start ? Date.parse(schedule.start) : 0, schedule.ms));
      case "dates":
        return new Timetable(schedule, listedTicks(schedule.dates.map(Date.parse)));
      case "once":
        return new Timetable(schedule, listedTicks(schedule.start ? [Date.parse(schedule.start)] : []));
      default:
        return undefined;
    }
  }

  tickFrom(instant: number): number {
    return Number.isFinite(instant) ? this.ticks.after(instant - 1) : instant;
  }

  /** The tick of the newest run that is due by then. */
  latestDue(instant: number): number {
    const tick = this.ticks.atOrBefore(instant);
    return this.looksAhead ? this.ticks.atOrBefore(tick - 1) : tick;
  }

  runAt(tick: number): ScheduledRun {
    if (this.looksAhead) return scheduledRun(tick, tick, this.ticks.after(tick));
    const before = this.ticks.atOrBefore(tick - 1);
    return scheduledRun(tick, Number.isFinite(before) ? before : tick, tick);
  }

  /** By logical date, with both ends included. */
  *runsBetween(first: number, last: number): Generator<ScheduledRun> {
    for (let tick = this.tickFrom(first); tick <= last && Number.isFinite(tick); tick = this.ticks.after(tick)) {
      yield this.runAt(tick);
    }
  }
}

/** The DAG's last scheduled logical date at or before that instant, if it has one between its `start` and `end`. */
export function lastLogicalDate(dag: Scheduled, atOrBefore: Date): Date | undefined {
  const timetable = Timetable.of(dag);
  if (!timetable) return undefined;
  const tick = timetable.ticks.atOrBefore(Math.min(atOrBefore.getTime(), timetable.end));
  return Number.isFinite(tick) && tick >= timetable.start ? new Date(tick) : undefined;
}

export function scheduledRun(logicalDate: number, start: number, end: number): ScheduledRun {
  return {
    logicalDate: new Date(logicalDate),
    intervalStart: new Date(start),
    intervalEnd: new Date(end),
    dueAt: new Date(end),
  };
}
