import { expect, test } from "vitest";
import { manualInterval, runsInRange } from "./intervals.ts";
import { readSchedule } from "./read-schedule.ts";
import { lastLogicalDate } from "./timetable.ts";

const dag = (schedule, more = {}) => ({ schedule: readSchedule({ schedule, ...more }, "UTC"), timezone: "UTC" });
const march = (dayAndTime) => new Date(`2026-03-${dayAndTime.replace(" ", "T")}Z`);
const now = march("09 13:00");

test.each([
  ["20 */3 * * *", "2026-03-04 06:20", "04 06:20", "04 06:20", "04 09:20"],
  ["20 */3 * * *", "2026-03-04 07:00", "04 07:00", "04 06:20", "04 09:20"],
  ["0 2 * * *", "2026-03-04", "04 02:00", "04 02:00", "05 02:00"],
  ["0 2 * * *", "2026-03-04 00:00", "04 00:00", "03 02:00", "04 02:00"],
  ["@weekly", "2026-03-04", "04 00:00", "01 00:00", "08 00:00"],
  ["@daily", undefined, "09 13:00", "08 00:00", "09 00:00"],
  [{ at: "0 6 * * *" }, "2026-03-04", "04 06:00", "03 06:00", "04 06:00"],
  [{ at: "0 6 * * *" }, undefined, "09 13:00", "08 06:00", "09 06:00"],
  [{ dates: ["2026-03-20"] }, undefined, "09 13:00", "09 13:00", "09 13:00"],
  [undefined, "2026-03-04", "04 00:00", "04 00:00", "04 00:00"],
])("a manual run of %j with the date %s", (schedule, date, ...expected) => {
  const [logicalDate, intervalStart, intervalEnd] = expected.map(march);
  expect(manualInterval(dag(schedule), date, now)).toEqual({ logicalDate, intervalStart, intervalEnd });
});

test("the last logical date lies between the DAG's start and end", () => {
  const bounded = dag("0 2 * * *", { start: "2026-03-04", end: "2026-03-06" });
  const last = ["04 01:59", "04 02:00", "05 23:00", "09 13:00"].map((at) => lastLogicalDate(bounded, march(at)));
  expect(last).toEqual([undefined, march("04 02:00"), march("05 02:00"), march("06 02:00")]);
  expect(lastLogicalDate(dag(undefined), now)).toBeUndefined();
});

test("a range reaches before the DAG's start, and stops at what is not over", () => {
  const runs = runsInRange(dag({ every: "2d" }, { start: "2026-03-08" }), march("04 00:00"), march("20 00:00"), now);
  expect([...runs].map(({ logicalDate }) => logicalDate)).toEqual([march("04 00:00"), march("06 00:00")]);
});
