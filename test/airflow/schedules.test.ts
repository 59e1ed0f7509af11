import { type GivenSchedule, readSchedule, upcomingRuns } from "@zonda/core/timetable";
import { expect, test } from "vitest";
import { recordedRows } from "./rows.ts";

interface Row extends GivenSchedule {
  id: number;
  timezone: string;
  now: string;
  runs?: [logicalDate: string, dueAt: string][];
  error?: true;
}

const rows = recordedRows<Row>("schedules.jsonl");

test.each(rows.filter(({ error }) => !error))("row $id: $schedule in $timezone", (row) => {
  const { timezone, now, runs } = row;
  const upcoming = upcomingRuns({ schedule: readSchedule(row, timezone), timezone }, new Date(now), 6);
  expect(upcoming.map(({ logicalDate, dueAt }) => [logicalDate, dueAt])).toEqual(
    runs?.map((dates) => dates.map((date) => new Date(date))),
  );
});

test.each(rows.filter(({ error }) => error))("row $id: $schedule is refused", (row) => {
  expect(() => readSchedule(row, row.timezone)).toThrow(expect.objectContaining({ code: "INVALID" }));
});
