import type { Zone } from "luxon";
import { namedZone } from "../time/dates.ts";
import { parseCron } from "./cron.ts";
import { cronTicks, placedOnce } from "./cron-ticks.ts";
import type { Ticks } from "./ticks.ts";

/** Longer than any change of the clocks. */
const CHANGE_MS = 3 * 3_600_000;

/**
 * Airflow finds each tick from the one before, which gives Zonda's ticks except at a change of the clocks. There it
 * runs only the first of the times that are skipped, and steps to a tick of every hour as if the clocks had not changed.
 */
export function airflowCronTicks(expressions: string | readonly string[], zone: Zone): Ticks {
  const usual = cronTicks(expressions, zone);
  if (zone.isUniversal) return usual;
  const rules = [expressions].flat().map((one) => ({ ...parseCron(one), onWall: cronTicks(one, namedZone("UTC")) }));
  const step = (from: number): number => {
    const wall = from + zone.offset(from) * 60_000;
    const each = rules.map(({ everyHour, onWall }) => {
      const next = onWall.after(wall);
      return everyHour ? from + next - wall : placedOnce(next, zone);
    });
    return Math.min(...each);
  };
  const around = (instant: number): [last: number, next: number] => {
    const [usualLast, usualNext] = [usual.atOrBefore(instant), usual.after(instant)];
    let last = usual.atOrBefore(usualLast - CHANGE_MS);
    if (!Number.isFinite(last) || zone.offset(last) === zone.offset(usualNext)) return [usualLast, usualNext];
    let next = step(last);
    while (next <= instant) [last, next] = [next, step(next)];
    return [last, next];
  };
  return { atOrBefore: (instant) => around(instant)[0], after: (instant) => around(instant)[1] };
}

/** Airflow steps back on the wall clock. From a tick whose time was skipped, that leads to the same tick again. */
export function airflowTickBefore(expressions: string | readonly string[], zone: Zone, tick: number): number {
  const wall = tick + zone.offset(tick) * 60_000;
  const each = [expressions].flat().map((one) => {
    const before = cronTicks(one, namedZone("UTC")).atOrBefore(wall - 1);
    return parseCron(one).everyHour ? tick + before - wall : placedOnce(before, zone);
  });
  return Math.min(tick, Math.max(...each));
}
