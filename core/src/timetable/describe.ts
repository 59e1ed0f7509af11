import cronstrue from "cronstrue";
import { formatDuration } from "../time/duration.ts";
import { withoutPreset } from "./cron.ts";
import type { Scheduled } from "./timetable.ts";

/** When the DAG's runs are due, in a few words: "At 02:00, every day (Europe/Zurich)". */
export function describeSchedule({ schedule, timezone }: Scheduled): string {
  switch (schedule?.type) {
    case undefined:
      return "When triggered";
    case "cron":
    case "at":
      return `${describeCron(withoutPreset(schedule.expression).replaceAll("?", "*"))} (${timezone})`;
    case "every":
      return `Every ${formatDuration(schedule.ms)}`;
    case "dates":
      return `On ${schedule.dates.length} set ${schedule.dates.length === 1 ? "date" : "dates"}`;
    case "once":
      return "Once";
    case "assets": {
      const [when, uris] = [schedule.when, schedule.uris.join(", ")];
      return schedule.uris.length === 1 ? `When ${uris} is updated` : `On updates to ${when} of ${uris}`;
    }
  }
}

function describeCron(expression: string): string {
  // The verbose form adds "every day", which only a schedule with set hours needs.
  const verbose = !/^\S+ \*/.test(expression);
  return cronstrue.toString(expression, { use24HourTimeFormat: true, verbose });
}
