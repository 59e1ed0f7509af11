// This module brings luxon and cron-parser with it. A runner imports it only when it must.
import type { ScheduleSpec } from "@zonda/core/dags";
import { isLatest, readSchedule } from "@zonda/core/timetable";
import { atCallSite } from "./errors.ts";
import type { ScheduledDag } from "./scheduled-dag.ts";

export function scheduleOf(dag: ScheduledDag): ScheduleSpec | undefined {
  return atCallSite(dag.site, `DAG "${dag.id}"`, () => readSchedule(dag, dag.timezone));
}

/** Whether no scheduled run that is due by `now` covers a later time than this. */
export function isLatestInterval(dag: ScheduledDag, intervalEnd: Date, now: Date): boolean {
  return isLatest({ schedule: scheduleOf(dag), timezone: dag.timezone }, intervalEnd, now);
}
