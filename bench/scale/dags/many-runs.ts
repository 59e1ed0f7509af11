import { peakMiB, treeOf } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Scenario } from "../scenario.ts";
import { fileEach, tablesOf } from "./layouts.ts";
import { verifiedLedger } from "./outcome.ts";

/** Triggers every DAG at once. Each has a file of its own, so runners meet ever more bundles. */
export const manyRuns: Scenario = {
  counts: "runs",
  size: 1_000,
  async measure(size) {
    const estate = { size, paused: true, edits: 0 };
    const tables = tablesOf(estate);
    await using rig = await Rig.start("redis", fileEach(estate));
    let largestChild = 0;
    const sample = (): void => {
      largestChild = Math.max(largestChild, ...treeOf(rig.pid).slice(1).map(peakMiB));
    };

    const began = Date.now();
    const [ledger, triggeredAt] = await Promise.all([
      verifiedLedger(rig, tables, sample),
      Promise.all(tables.map(({ name }) => rig.client.trigger(name))).then(() => Date.now()),
    ]);
    const ms = Math.max(...ledger.map(({ endedAt }) => endedAt)) - began;
    return [
      { what: "Until all are triggered", value: (triggeredAt - began) / 1000, unit: "s" },
      { what: "Until every last task has run", value: ms / 1000, unit: "s" },
      { what: "For each run", value: ms / size, unit: "ms" },
      { what: "Runners that ran a last task", value: new Set(ledger.map(({ pid }) => pid)).size, unit: "processes" },
      { what: "Peak memory of any child process", value: largestChild, unit: "MiB" },
      { what: "Peak memory of the server", value: peakMiB(rig.pid), unit: "MiB" },
    ];
  },
};
