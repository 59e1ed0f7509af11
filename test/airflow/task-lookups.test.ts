import { decode } from "@zonda/core/values";
import { findValues, listValues } from "@zonda/engine/outputs";
import { expect, test } from "vitest";
import { Stack } from "../support/stack.ts";

test("the values of any task of any run are found by name, map index and date", async () => {
  await using stack = await Stack.start();
  await stack.define(
    "lookups",
    "{}",
    `d.task("day", async ({ xcom, ds }) => {
       if (ds === "2026-03-02") return;
       await xcom.push("return_value", "pushed");
       return ds;
     });
     d.map("odd", { over: [1, 2, 3] }, ({ item }) => (item % 2 ? item : undefined));`,
  );
  for (const day of [3, 1, 2])
    await stack.run("lookups", { runId: `r${day}`, logicalDate: new Date(`2026-03-0${day}`) });
  const query = { dagId: "lookups", runId: "r2", taskId: "day", names: ["output", "xcom:return_value"] };
  const find = async (given) =>
    (await findValues(stack.engine, { ...query, ...given })).values.map(({ data }) => decode(data));

  expect(await find({})).toEqual([]);
  expect(await find({ runId: "r1", names: ["xcom:return_value"] })).toEqual(["pushed"]);
  expect(await find({ earlierRuns: "latest" })).toEqual(["2026-03-01"]);
  expect(await find({ runId: "r3", earlierRuns: "all" })).toEqual(["2026-03-01", "2026-03-03"]);
  expect(await find({ runId: "r3", earlierRuns: "latest" })).toEqual(["2026-03-03"]);
  expect(await find({ taskId: "odd" })).toEqual([1, 3]);
  expect(await find({ taskId: "odd", mapIndexes: [1, 2] })).toEqual([3]);
  expect(await listValues(stack.engine, { ...query, taskId: "odd" })).toEqual([0, 2]);
}, 60_000);
