// This module brings luxon and cron-parser with it. A runner imports it only when it must.
import type { ScheduleSpec } from "@zonda/core/dags";
import { isLatest, readSchedule } from "@zonda/core/timetable";
import { isMarked } from "./airflow/marks.ts";
import { atCallSite, DagError } from "./errors.ts";
import type { ScheduledDag } from "./scheduled-dag.ts";

export function scheduleOf(dag: ScheduledDag): ScheduleSpec | undefined {
  // The loader fills it in.
  if (isMarked(dag.schedule, "schedule")) return undefined;
  return atCallSite(dag.site, `DAG "${dag.id}"`, () => readSchedule(dag, dag.timezone));
}

/** Whether no scheduled run that is due by `now` covers a later time than this. */
export function isLatestInterval(dag: ScheduledDag, intervalEnd: Date, now: Date): boolean {
  if (isMarked(dag.schedule, "schedule"))
    throw new DagError("Only a Python task can tell the latest run of pythonSchedule().", dag.site);
  return isLatest({ schedule: scheduleOf(dag), timezone: dag.timezone }, intervalEnd, now);
}
