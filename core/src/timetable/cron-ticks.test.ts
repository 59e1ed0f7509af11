import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { namedZone } from "../time/dates.ts";
import { cronTicks } from "./cron-ticks.ts";
import { Timetable } from "./timetable.ts";

const HOUR = 3_600_000;
/** Among them half an hour, midnight, two hours, and a day that Samoa left out. */
const CHANGES = [
  ["Europe/Zurich", "2026-03-29T01:00Z"],
  ["Europe/Zurich", "2026-10-25T01:00Z"],
  ["America/Santiago", "2024-04-07T03:00Z"],
  ["America/Santiago", "2024-09-08T04:00Z"],
  ["America/Havana", "2024-11-03T05:00Z"],
  ["America/St_Johns", "2010-11-07T02:31Z"],
  ["Australia/Lord_Howe", "2024-04-06T15:00Z"],
  ["Australia/Lord_Howe", "2024-10-05T15:30Z"],
  ["Antarctica/Troll", "2024-10-27T01:00Z"],
  ["Pacific/Apia", "2011-12-30T10:00Z"],
];
const crons = fc
  .tuple(
    fc.constantFrom("0", "30", "*/20", "1,59"),
    fc.constantFrom("*", "0", "2", "23", "1-3", "*/2", "0,23"),
    fc.constantFrom("* * *", "* * 0", "* * 6", "*/2 * *", "L * 5"),
  )
  .map((fields) => fields.join(" "));
const nearChanges = fc
  .tuple(fc.constantFrom(...CHANGES), fc.integer({ min: -30 * HOUR, max: 3 * HOUR }))
  .map(([[timezone, change], offset]) => ({ timezone, from: Date.parse(change) + offset }));

test("ticks do not depend on the instant that is asked from, or on the direction", () => {
  const property = fc.property(crons, nearChanges, fc.nat(), (expression, { timezone, from }, nudge) => {
    const fresh = () => cronTicks(expression, namedZone(timezone));
    const ticks = fresh();
    for (let [tick, count] = [ticks.after(from), 0]; count < 8; count++) {
      const next = ticks.after(tick);
      const between = tick + (nudge % (next - tick));
      expect([fresh().atOrBefore(between), fresh().after(between), ticks.atOrBefore(next - 1)]).toEqual([
        tick,
        next,
        tick,
      ]);
      tick = next;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("intervals tile across clock changes, with no gap or overlap", () => {
  const property = fc.property(crons, nearChanges, fc.constantFrom("cron", "at"), (expression, near, type) => {
    const schedule = { type, expression, paused: false, catchup: false };
    const timetable = Timetable.of({ schedule, timezone: near.timezone });
    const runs = [...timetable.runsBetween(near.from, near.from + 72 * HOUR)];
    expect(runs.slice(1).map((run) => run.intervalStart)).toEqual(runs.slice(0, -1).map((run) => run.intervalEnd));
    expect(runs.filter((run) => run.intervalEnd <= run.intervalStart)).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});

test("a daily schedule runs once on each day that a clock change falls near", () => {
  const changes = nearChanges.filter(({ timezone }) => timezone !== "Pacific/Apia");
  const property = fc.property(fc.nat(59), fc.nat(23), changes, (minute, hour, { timezone, from }) => {
    const ticks = cronTicks(`${minute} ${hour} * * *`, namedZone(timezone));
    const dayOf = (tick) => DateTime.fromMillis(tick, { zone: timezone });
    for (let [tick, count] = [ticks.atOrBefore(from), 0]; count < 3; count++, tick = ticks.after(tick)) {
      expect(dayOf(ticks.after(tick)).toISODate()).toBe(dayOf(tick).plus({ days: 1 }).toISODate());
    }
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
});

test("finds the rarest day, both ways", () => {
  const ticks = cronTicks("0 0 * 2 1#5", namedZone("UTC"));
  const [early, late] = [Date.parse("2072-02-29"), Date.parse("2112-02-29")];
  expect([ticks.after(early), ticks.atOrBefore(late - 1)]).toEqual([late, early]);
});
