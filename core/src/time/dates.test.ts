import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDate, parseEndDate } from "./dates.ts";

const inZurich = (text: string | Date) => parseDate(text, "Europe/Zurich").toISOString();

test.each([
  "2026-03-04",
  " 2026-3-4\r\n",
  "\uFEFF2026/03/04",
  "2026.03.04",
  "20260304",
  "4 March 2026",
  "04-mar-2026",
  "Mar 4, 2026",
  "March 4th 2026",
  "Wed, 4 Mar 2026",
  "2026-03-04T00",
])("%j is the start of 4 March in the zone", (text) => {
  expect(inZurich(text)).toBe("2026-03-03T23:00:00.000Z");
});

test.each([
  ["2026-03-04T14:30", "2026-03-04T13:30:00.000Z"],
  ["2026-03-04 14:30:05.123456", "2026-03-04T13:30:05.123Z"],
  ["2026-03-04 14:30:05,5", "2026-03-04T13:30:05.500Z"],
  ["2026-03-04t14:30:00z", "2026-03-04T14:30:00.000Z"],
  ["2026-03-04 14:30:00+05:30", "2026-03-04T09:00:00.000Z"],
  ["2026-03-04 14:30 -0030", "2026-03-04T15:00:00.000Z"],
  ["2026-03-04 14:30:00+00", "2026-03-04T14:30:00.000Z"],
  ["20260304T143005Z", "2026-03-04T14:30:05.000Z"],
  ["Wed, 04 Mar 2026 14:30:00 GMT", "2026-03-04T14:30:00.000Z"],
  ["Mar 4, 2026, 2:30\u202FPM", "2026-03-04T13:30:00.000Z"],
  ["4 March 2026 at 12am UTC", "2026-03-04T00:00:00.000Z"],
  ["1 Sept 2026", "2026-08-31T22:00:00.000Z"],
  ["25/03/2026", "2026-03-24T23:00:00.000Z"],
  ["03/25/2026", "2026-03-24T23:00:00.000Z"],
  ["03.03.2026", "2026-03-02T23:00:00.000Z"],
])("%s is %s", (text, instant) => {
  expect(inZurich(text)).toBe(instant);
});

test("a time that the clocks skip moves forward, and one that occurs twice is the second", () => {
  expect(inZurich("2026-03-29 02:30")).toBe("2026-03-29T01:30:00.000Z");
  expect(inZurich("2026-10-25 02:30")).toBe("2026-10-25T01:30:00.000Z");
});

test("the end of a range is all of a bare day, however long, and otherwise the very instant", () => {
  const end = (text: string) => parseEndDate(text, "Europe/Zurich").toISOString();
  expect(end("2026-10-25")).toBe("2026-10-25T22:59:59.999Z");
  expect(end("2026-10-25 00:00")).toBe("2026-10-24T22:00:00.000Z");
});

test("an ambiguous date is refused, with both of its readings", () => {
  expect(() => inZurich("03/04/2026")).toThrow(
    expect.objectContaining({
      code: "INVALID",
      message: '"03/04/2026" is ambiguous. Write 2026-04-03 for 3 April or 2026-03-04 for 4 March.',
    }),
  );
});

test.each([
  "",
  "yesterday",
  "2026",
  "2026-03",
  "14:30",
  "25/03/26",
  "2026-02-30",
  "2026-13-01",
  "4 March",
  "2026-03-04 14:30 PST",
  "2026-03-04T14:30+25:00",
  "1772582400",
  "1".repeat(100_000),
])("what is not a date is refused (%#)", (text) => {
  expect(() => inZurich(text)).toThrow("is not a date");
});

test.each(["25:00", "24:00", "12:60", "13:00 pm", "14am"])("the time %s is refused", (time) => {
  expect(() => inZurich(`2026-03-04 ${time}`)).toThrow("has a time of day that does not exist");
});

test("a wrong zone and an Invalid Date are refused", () => {
  expect(() => parseDate("2026-03-04", "Europe/Zurch")).toThrow('"Europe/Zurch" is not a time zone');
  expect(() => inZurich(new Date(NaN))).toThrow("Invalid Date");
});

test("an instant reads back from its ISO form, and as a Date", () => {
  const dates = fc.date({ min: new Date("1000-01-01"), max: new Date("9999-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => inZurich(date.toISOString()) === inZurich(date)),
    { seed: 1 },
  );
});
