import assert from "node:assert/strict";
import { memoryMiB } from "../../processes.ts";
import type { Rig } from "../../rig.ts";
import type { Scenario } from "../scenario.ts";
import { mappedRig, succeeded } from "./mapped-run.ts";
import { grid, runPage, until } from "./page-requests.ts";

/** The same run alone, and then followed at once by its page, its grid, `wait`, and `watch`, which takes every instance. */
export const followers: Scenario = {
  counts: "instances",
  size: 20_000,
  async measure(size) {
    const alone = await timed(size, async () => {});
    let updates = 0;
    const followed = await timed(size, async ({ client }) => {
      const run = client.run("mapped", "run");
      const [page, { tasks }, watched] = await Promise.all([
        until(client.subscribe(runPage("mapped", "run")), (each) => ++updates && each.runUpdates.run?.endedAt),
        run.wait(),
        countSuccesses(run.watch()),
        until(client.subscribe(grid("mapped")), (each) => each.gridUpdates.runs[0]?.taskStates === "ss"),
      ]);
      assert.deepEqual(page.runUpdates.run?.elementCounts, [{ taskId: "each", state: "success", count: size }]);
      assert.deepEqual([tasks.length, watched], [size + 1, size + 2]);
    });
    return [
      { what: "For each instance, alone", value: alone.ms / size, unit: "ms" },
      { what: "For each instance, followed", value: followed.ms / size, unit: "ms" },
      { what: "Updates of the page", value: (1_000 * updates) / followed.ms, unit: "a second" },
      { what: "Server's memory, alone", value: alone.memory, unit: "MiB" },
      { what: "Server's memory, followed", value: followed.memory, unit: "MiB" },
    ];
  },
};

async function timed(size: number, follow: (rig: Rig) => Promise<void>): Promise<{ ms: number; memory: number }> {
  await using rig = await mappedRig(size);
  const began = performance.now();
  await rig.client.trigger("mapped", { runId: "run" });
  const ending = succeeded(rig, "run").then(() => ({ ms: performance.now() - began, memory: memoryMiB([rig.pid]) }));
  return (await Promise.all([ending, follow(rig)]))[0];
}

async function countSuccesses(changes: AsyncIterable<{ state: string }>): Promise<number> {
  let count = 0;
  for await (const { state } of changes) if (state === "success") count++;
  return count;
}
