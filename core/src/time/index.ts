export { coverage } from "./coverage.ts";
export { namedZone, parseDate, parseEndDate, parseSpan } from "./dates.ts";
export { DAY_MS, type Duration, formatDuration, LONGEST_TIMER_MS, parseDuration } from "./duration.ts";
export { describeInterval, wallClock } from "./wall-clock.ts";
