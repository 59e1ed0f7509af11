import { parseDate } from "@zonda/core/dates";
import { expect, test } from "vitest";
import { coverage, wallClock } from "./coverage.ts";

test("a run is described on its DAG's clock", () => {
  const [intervalStart, intervalEnd] = [new Date("2026-03-28T23:00Z"), new Date("2026-03-29T22:00Z")];
  expect(coverage({ intervalStart, intervalEnd, dueAt: intervalEnd }, "Europe/Zurich")).toBe(
    "covers 2026-03-29 00:00 to 2026-03-30 00:00, due 2026-03-30 00:00 (Europe/Zurich)",
  );
  expect(coverage({ intervalStart, intervalEnd: intervalStart }, "UTC")).toBe("for 2026-03-28 23:00 (UTC)");
});

test.each(["2026-10-25T00:30:00Z", "2026-10-25T01:30:00Z", "2026-03-04T05:06:07Z"])(
  "%s is printed in a form that reads back as itself",
  (instant) => {
    expect(parseDate(wallClock(new Date(instant), "Europe/Zurich"), "Europe/Zurich")).toEqual(new Date(instant));
  },
);
