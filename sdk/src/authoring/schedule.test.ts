import { expect, test } from "vitest";
import { z } from "zod";
import { loadErrorOf } from "../fixtures/load-error.ts";
import { runDag } from "../fixtures/run-dag.ts";
import { dag } from "../index.ts";
import { upcomingRuns } from "../testing/test-dag.ts";
import { describeDag } from "./manifest.ts";

const nightly = { schedule: "0 2 * * *", timezone: "Europe/Zurich" };

test("upcomingRuns reads its dates in the DAG's zone", () => {
  const orders = dag("d", { ...nightly, start: "2026-01-01", catchup: true }, () => {});
  const [start, end] = [new Date("2026-01-01T01:00Z"), new Date("2026-01-02T01:00Z")];
  expect(upcomingRuns(orders, { now: "2026-03-04", count: 1 })).toEqual([
    { logicalDate: start, interval: { start, end }, dueAt: end },
  ]);
  expect(upcomingRuns(dag("d", {}, () => {}))).toEqual([]);
});

test("a test run takes the scheduled interval of its date", async () => {
  const { outputs } = await runDag((d) => d.task("a", ({ interval, ds }) => ({ ...interval, ds })), {
    options: nightly,
    logicalDate: "2026-03-04",
  });
  expect(outputs.a).toEqual({
    start: new Date("2026-03-04T01:00Z"),
    end: new Date("2026-03-05T01:00Z"),
    ds: "2026-03-04",
  });
});

test("a scheduled DAG must accept empty params, even if its schema is async", async () => {
  const params = z.object({ table: z.string().optional() }).refine(async ({ table }) => table, "name a table");
  await expect(describeDag(dag("d", { ...nightly, params }, () => {}))).rejects.toThrow(
    "needs a default. name a table",
  );
  expect(await describeDag(dag("d", { params }, () => {}))).toMatchObject({ schedule: undefined });
});

test.each([
  [{ schedule: "0 25 * * *" }, "wrong hour"],
  [{ schedule: "@daily", catchup: true }, "needs a `start`"],
  [{ schedule: "@daily", start: 2026 }, "start must be a Date"],
  [{ paused: "no" }, "paused must be true or false"],
  [{ sla: "0s" }, "sla must be longer than zero"],
  [{ onFailure: "#alerts" }, "onFailure must be a function or an operator"],
])("%j is refused", (options, message) => {
  expect(loadErrorOf(() => {}, options).message).toMatch(new RegExp(`^DAG "d": .*${message}`));
});
