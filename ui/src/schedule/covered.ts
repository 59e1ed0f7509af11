import { clockTime } from "../kit/time.tsx";

/** On the DAG's clock, with seconds only where it has some. */
export function tickTime(instant: string, timezone: string): string {
  return clockTime(instant, timezone).replace(/:00$/, "");
}

/** The time that a run covers. */
export function covered(run: { intervalStart: string; intervalEnd: string }, timezone: string): string {
  const [start, end] = [tickTime(run.intervalStart, timezone), tickTime(run.intervalEnd, timezone)];
  return start === end ? start : `${start} to ${end}`;
}
