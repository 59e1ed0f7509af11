import type { RunHandle } from "@zonda/client";
import pLimit from "p-limit";
import { Rig } from "../../rig.ts";
import { copyRuns } from "../api/copy-runs.ts";
import type { Scenario } from "../scenario.ts";
import { TALLY, tallyReaches } from "./tally-file.ts";

const RUNS_PER_KEY = 10;
const FEW_KEYS = 100;
const WARM_UP = 100;
const TIMED = 400;

const SOURCE = `${TALLY}
import { dag } from "zonda";
import { z } from "zod";

const params = z.object({ customer: z.string() });
export default dag("sync", { params, maxActiveRuns: 1, perKey: { by: "customer" } }, (d) => {
  d.task("sync", ({ key, signal }) => key === "gate" ? new Promise((end) => signal.addEventListener("abort", end)) : tally());
});`;

/** The DAG runs one at a time, so that each start is in the measure. A first run holds that place until all are queued. */
async function timeRuns(keys: number): Promise<{ triggerMs: number; runMs: number }> {
  await using rig = await Rig.start("redis", { "dags/sync.ts": SOURCE });
  const trigger = (customer: string): Promise<RunHandle> => rig.client.trigger("sync", { params: { customer } });
  const gate = await trigger("gate");
  await trigger("copied");
  // Each key's whole backlog comes before the next key's first run.
  const perKey = `'c' || (nth - 1) / ${RUNS_PER_KEY}`;
  await copyRuns(rig, [{ from: "sync", to: "sync", times: keys * RUNS_PER_KEY }], {
    perKey,
    params: `replace(source.params, 'copied', ${perKey})`,
    // Zonda numbers the last run of each key itself, and so gives the key its turn.
    placeInLine: `CASE WHEN nth % ${RUNS_PER_KEY} > 0 THEN nth END`,
  });
  // This one has the copies put in line.
  await trigger("copied");
  const customers = Array.from({ length: TIMED }, (_, index) => `c${index % keys}`);
  const began = performance.now();
  await pLimit(50).map(customers, trigger);
  const triggerMs = (performance.now() - began) / customers.length;

  await gate.cancel();
  await tallyReaches(rig, WARM_UP);
  const warm = performance.now();
  await tallyReaches(rig, WARM_UP + TIMED);
  const runMs = (performance.now() - warm) / TIMED;

  const __args = { filter: { key: "c0", states: ["success" as const] }, first: 1 };
  const { totalCount } = (await rig.client.query({ runs: { __args, totalCount: true } })).runs;
  const turns = Math.ceil((WARM_UP + TIMED) / keys);
  if (Math.abs(totalCount - turns) > 1) throw new Error(`The first key had ${totalCount} runs in ${turns} turns.`);
  return { triggerMs, runMs };
}

export const keys: Scenario = {
  counts: `keys of ${RUNS_PER_KEY} queued runs each`,
  size: 10_000,
  async measure(size) {
    const few = await timeRuns(FEW_KEYS);
    const many = await timeRuns(Math.max(size, FEW_KEYS));
    return [
      { what: "From one run's start to the next", value: many.runMs, unit: "ms" },
      { what: `The same with ${FEW_KEYS} keys`, value: few.runMs, unit: "ms" },
      { what: "For each trigger, 50 at a time", value: many.triggerMs, unit: "ms" },
      { what: `For each trigger with ${FEW_KEYS} keys`, value: few.triggerMs, unit: "ms" },
    ];
  },
};
