import type { Manifest } from "@zonda/core/manifest";
import { lastLogicalDate } from "@zonda/core/timetable/timetable";

/** The logical date of the run that `waitForTask` watches. A DAG with no timetable must have a run at that very date. */
export function watchedDate(target: Manifest, watcherDate: Date, offsetMs: number): Date {
  const date = new Date(watcherDate.getTime() - offsetMs);
  return lastLogicalDate(target, date) ?? date;
}
