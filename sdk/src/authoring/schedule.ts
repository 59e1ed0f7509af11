// This module brings luxon and cron-parser with it. A runner imports it only when it must.
import type { ScheduleSpec } from "@zonda/core/dags";
import { readSchedule, Timetable } from "@zonda/core/timetable";
import { atCallSite } from "./errors.ts";
import type { ScheduledDag } from "./scheduled-dag.ts";

export function scheduleOf(dag: ScheduledDag): ScheduleSpec | undefined {
  return atCallSite(dag.site, `DAG "${dag.id}"`, () => readSchedule(dag, dag.timezone));
}

/** Whether no scheduled run that is due by `now` covers a later time than this. */
export function isLatestInterval(dag: ScheduledDag, intervalEnd: Date, now: Date): boolean {
  const timetable = Timetable.of({ schedule: scheduleOf(dag), timezone: dag.timezone });
  if (!timetable) return true;
  const due = timetable.latestDue(now.getTime());
  const tick = due <= timetable.end ? due : timetable.ticks.atOrBefore(timetable.end);
  return !Number.isFinite(tick) || timetable.runAt(tick).intervalEnd <= intervalEnd;
}
