import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY_MS } from "../time/duration.ts";
import { newCursor, redeployed } from "./cursor.ts";
import { readSchedule } from "./read-schedule.ts";
import { Timetable } from "./timetable.ts";
import { upcomingRuns } from "./upcoming.ts";

const dag = (schedule, timezone = "UTC") => ({ schedule: readSchedule({ schedule }, timezone), timezone });

const cron = fc
  .tuple(
    fc.constantFrom("0", "30", "0,30"),
    fc.constantFrom("*", "*/6", "1", "2", "3", "2,3"),
    fc.constantFrom("*", "0", "1-5"),
  )
  .map(([minute, hour, weekday]) => `${minute} ${hour} * * ${weekday}`);
/** Each is two days before a change of the clocks. */
const place = fc.constantFrom(
  ["Europe/Zurich", "2026-03-27"],
  ["Europe/Zurich", "2026-10-23"],
  ["America/New_York", "2026-10-30"],
  ["Australia/Lord_Howe", "2026-10-02"],
);

test("several cron strings run once at each tick of any, in intervals that meet end to end", () => {
  fc.assert(
    fc.property(fc.array(cron, { minLength: 2, maxLength: 4 }), place, fc.boolean(), (crons, [zone, day], isAt) => {
      const first = Date.parse(day);
      const runsOf = (given) => [
        ...Timetable.of(dag(isAt ? { at: given } : given, zone)).runsBetween(first, first + 5 * DAY_MS),
      ];
      const ticks = new Set(crons.flatMap(runsOf).map(({ logicalDate }) => +logicalDate));
      const runs = runsOf(crons);
      expect(runs.map(({ logicalDate }) => +logicalDate)).toEqual([...ticks].sort((a, b) => a - b));
      expect(runs.slice(1).map((run) => run.intervalStart)).toEqual(runs.slice(0, -1).map((run) => run.intervalEnd));
    }),
    { seed: 12, numRuns: 100 },
  );
});

test("the runs to come are those of one string that says the same", () => {
  const upcoming = (schedule) => upcomingRuns(dag(schedule), new Date("2026-03-04T12:00Z"), 9);
  expect(upcoming(["0 6 * * *", "0 6,18 * * *"])).toEqual(upcoming("0 6,18 * * *"));
});

test("another order of strings, or other assets beside a time, leaves the cursor where it is", () => {
  const cursor = newCursor(dag(["@daily", "0 6 * * *"]), new Date(0));
  const withAssets = dag({ assets: [{ uri: "a" }], or: ["0 6 * * *", "@daily"] });
  expect(redeployed(cursor, withAssets, new Date(DAY_MS))).toEqual({ ...withAssets, since: 0 });
});
