import type { GivenSchedule } from "@zonda/core/timetable";
import type { CallSite } from "./errors.ts";

/** The part of a DAG's definition that says when it runs. Its schedule is as the user gave it, and not yet checked. */
export interface ScheduledDag extends GivenSchedule {
  id: string;
  site: CallSite;
  timezone: string;
}
