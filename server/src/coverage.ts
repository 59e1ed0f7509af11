import { namedZone } from "@zonda/core/dates";
import { DateTime } from "luxon";

export interface Covered {
  intervalStart: Date;
  intervalEnd: Date;
  dueAt?: Date;
}

/** "covers 2026-03-04 00:00 to 2026-03-05 00:00, due 2026-03-05 00:00 (Europe/Zurich)" */
export function coverage({ intervalStart, intervalEnd, dueAt }: Covered, timezone: string): string {
  const [start, end] = [wallClock(intervalStart, timezone), wallClock(intervalEnd, timezone)];
  // A DAG with no schedule has an empty interval.
  const covers = intervalStart < intervalEnd ? `covers ${start} to ${end}` : `for ${start}`;
  return `${covers}${dueAt ? `, due ${wallClock(dueAt, timezone)}` : ""} (${timezone})`;
}

/** In a form that every date argument takes back. A time that the clocks show twice has its offset. */
export function wallClock(instant: Date, timezone: string): string {
  const time = DateTime.fromJSDate(instant, { zone: namedZone(timezone) }).setLocale("en-US");
  const [seconds, offset] = [time.second > 0 ? ":ss" : "", time.getPossibleOffsets().length > 1 ? "ZZ" : ""];
  return time.toFormat(`yyyy-MM-dd HH:mm${seconds}${offset}`);
}
