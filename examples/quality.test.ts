import { expect, test } from "vitest";
import { testDag, upcomingRuns } from "zonda/testing";
import { checks } from "./quality.ts";

const [airports, stocks] = checks;

test("makes a DAG for each table, on its own schedule", () => {
  expect(checks.map(({ id }) => id)).toEqual(["quality_airports", "quality_stocks"]);
  const [, next] = upcomingRuns(stocks, { now: "2026-03-07", count: 2 });
  expect(next.dueAt).toEqual(new Date("2026-03-09T06:30Z"));
});

test("finds no blanks in the real data", async () => {
  const { state, tasks } = await testDag(airports, { stub: { latest: () => true } });
  expect([state, tasks.column.output]).toEqual(["success", [3376, 3376, 3376]]);
});

test("fails only the column that has blanks", async () => {
  const count = ({ input: { column } }) => ({ column, rows: 9, blanks: column === "price" ? 2 : 0 });
  const { tasks } = await testDag(stocks, { stub: { latest: () => true, "column.count": count } });
  expect(tasks["column.judge[0]"].state).toBe("success");
  expect(tasks["column.judge[2]"].error?.message).toBe("2 of 9 rows have no price.");
});

test("checks nothing for an old date", async () => {
  const { tasks } = await testDag(stocks, { logicalDate: "2020-03-04" });
  expect(tasks.column.state).toBe("skipped");
});
