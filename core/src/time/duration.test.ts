import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDuration, parseDuration } from "./duration.ts";

test.each([
  ["0s", 0],
  ["500ms", 500],
  ["1.1s", 1_100],
  ["5m", 300_000],
  [".5h", 1_800_000],
  ["1d", 86_400_000],
  ["1h30m", 5_400_000],
  ["1h 30m", 5_400_000],
  ["1m500ms", 60_500],
  ["1d2h3m4s5ms", 93_784_005],
])("%s is %d ms", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

test.each(["", "30", "s", "-5s", "5 m", "5M", "1h30", "30m1h", "1h1h", "1h ", "2w", "1constructor", "Infinityd"])(
  "%j is refused, with examples",
  (text) => {
    expect(() => parseDuration(text)).toThrow(`"${text}" is not a duration. Write numbers with units: "500ms"`);
  },
);

test("a duration too long for a Date is refused", () => {
  expect(() => parseDuration("999999999999d")).toThrow("longer than the limit of 36500 days");
});

test("a duration is written in its largest whole unit, and reads back", () => {
  expect([0, 1_500, 90_000, 7_200_000].map(formatDuration)).toEqual(["0ms", "1500ms", "90s", "2h"]);
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(1, 1_000),
      (count, unit) => parseDuration(formatDuration(count * unit)) === count * unit,
    ),
    { seed: 1 },
  );
});
