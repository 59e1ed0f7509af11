import { expect, test } from "vitest";
import { parseDate } from "./dates.ts";
import { describeInterval, wallClock } from "./wall-clock.ts";

test.each(["2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z", "2026-03-04T05:06:07Z"])(
  "%s is printed in a form that reads back as itself",
  (instant) => {
    expect(parseDate(wallClock(instant, "Europe/Zurich"), "Europe/Zurich")).toEqual(new Date(instant));
  },
);

test("the hour that the clocks repeat is not shown as an empty interval", () => {
  expect(
    describeInterval({ intervalStart: "2026-10-25T00:00Z", intervalEnd: "2026-10-25T01:00Z" }, "Europe/Zurich"),
  ).toBe("2026-10-25 02:00+02:00 to 2026-10-25 02:00+01:00");
});
