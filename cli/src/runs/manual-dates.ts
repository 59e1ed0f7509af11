import { wallClock } from "@zonda/core/time";
import type { RunInterval } from "@zonda/core/timetable";
import { paint } from "../terminal/text.ts";

/** A run that is given no date is for now, but covers an interval that is over. Side by side, the two look like a fault. */
export function undatedNote({ logicalDate, intervalStart, intervalEnd }: RunInterval, timezone: string): string {
  if (intervalStart >= intervalEnd) return "";
  const [ds] = wallClock(logicalDate, timezone).split(" ");
  return paint("dim", `\nIts ds is today, ${ds}, and it covers the latest complete interval. --date sets both.`);
}
