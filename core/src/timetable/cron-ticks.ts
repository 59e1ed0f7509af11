import { LRUCache } from "lru-cache";
import type { Zone } from "luxon";
import { DAY_MS } from "../time/duration.ts";
import { parseCron, type WallClockRule } from "./cron.ts";
import { listedTicks, type Ticks } from "./ticks.ts";

/** The rarest day that a cron can name, such as a fifth Monday of February, comes at least every 40 years. */
const HORIZON_MS = 41 * 366 * DAY_MS;
const DAYS_KEPT = 8;

interface Offsets {
  before: number;
  after: number;
  changeAt: number;
}

/** Asking a zone is slow, and all of its DAGs ask about the same few days. */
const knownOffsets = new LRUCache<string, Offsets>({ max: 1_000 });

/**
 * Matches wall-clock times, a day at a time, and then places them in the zone. cron-parser can do both, but near a
 * clock change its answers depend on the instant that it is asked from. Expressions that fire at one instant make one tick.
 */
export function cronTicks(expressions: string | readonly string[], zone: Zone): Ticks {
  const rules = [expressions].flat().map(parseCron);
  const placeAll = (day: number): Ticks =>
    listedTicks(rules.flatMap((rule) => (rule.matchesDay(day) ? placed(rule, day, zone) : [])).sort((a, b) => a - b));
  const days = new Map<number, Ticks>();
  const ticksOn = (day: number): Ticks => {
    if (days.size > DAYS_KEPT) days.clear();
    const ticks = days.get(day) ?? placeAll(day);
    days.set(day, ticks);
    return ticks;
  };
  // No zone is a whole day from UTC, so a day's ticks lie between the day before it and the day after.
  return {
    after(instant) {
      let next = Infinity;
      for (let day = midnight(instant) - DAY_MS; day - DAY_MS < Math.min(next, instant + HORIZON_MS); day += DAY_MS) {
        next = Math.min(next, ticksOn(day).after(instant));
      }
      return next;
    },
    atOrBefore(instant) {
      let last = -Infinity;
      const horizon = instant - HORIZON_MS;
      for (let day = midnight(instant) + DAY_MS; day + 2 * DAY_MS > Math.max(last, horizon); day -= DAY_MS) {
        last = Math.max(last, ticksOn(day).atOrBefore(instant));
      }
      return last;
    },
  };
}

function midnight(instant: number): number {
  return Math.floor(instant / DAY_MS) * DAY_MS;
}

/**
 * A time that the clocks skip moves forward by the gap. One that occurs twice is the second, unless the rule matches
 * every hour: then it is both.
 */
function placed({ timesOfDay, everyHour }: Omit<WallClockRule, "matchesDay">, day: number, zone: Zone): number[] {
  const key = `${zone.name} ${day}`;
  const offsets = knownOffsets.get(key) ?? offsetsAround(day, zone);
  knownOffsets.set(key, offsets);
  const { before, after, changeAt } = offsets;
  if (before === after) return timesOfDay.map((time) => day + time - before);
  return timesOfDay.flatMap((time) => {
    const [onOldClock, onNewClock] = [day + time - before, day + time - after];
    if (onNewClock < changeAt) return onOldClock;
    return everyHour && onOldClock < changeAt ? [onOldClock, onNewClock] : onNewClock;
  });
}

/** The instant of one time on the wall clock, which is given as if in UTC. */
export function placedOnce(wall: number, zone: Zone): number {
  const day = midnight(wall);
  return Math.max(...placed({ timesOfDay: [wall - day], everyHour: false }, day, zone));
}

function offsetsAround(day: number, zone: Zone): Offsets {
  const offsetAt = (instant: number): number => Math.round(zone.offset(instant) * 60_000);
  let [early, changeAt] = [day - DAY_MS, day + 2 * DAY_MS];
  const [before, after] = [offsetAt(early), offsetAt(changeAt)];
  while (before !== after && changeAt - early > 1) {
    const middle = Math.floor((early + changeAt) / 2);
    if (offsetAt(middle) === before) early = middle;
    else changeAt = middle;
  }
  return { before, after, changeAt };
}
