import { peakMiB } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Scenario } from "../scenario.ts";
import { type Layout, tablesOf } from "./layouts.ts";
import { ask, verifiedLedger } from "./outcome.ts";

/** Deploys schedules that are switched on, so that last night's run of every DAG falls due at that one moment. */
export function allDue(layout: Layout): Scenario {
  return {
    counts: "DAGs",
    size: 1_000,
    async measure(size) {
      const estate = { size, paused: false, edits: 0 };
      await using rig = await Rig.start("redis", layout(estate));
      const ledger = await verifiedLedger(rig, tablesOf(estate));
      const dueAt = await ask(rig, `SELECT extract(epoch FROM min("createdAt")) * 1000 FROM "DagVersion"`);
      const runningAt = await ask(rig, `SELECT extract(epoch FROM max("startedAt")) * 1000 FROM "DagRun"`);
      const lastMs = (time: "startedAt" | "endedAt"): number => Math.max(...ledger.map((entry) => entry[time])) - dueAt;
      return [
        { what: "Until every run has started", value: (runningAt - dueAt) / 1000, unit: "s" },
        { what: "Until every first task has run", value: lastMs("startedAt") / 1000, unit: "s" },
        { what: "Until every last task has run", value: lastMs("endedAt") / 1000, unit: "s" },
        { what: "For each run", value: lastMs("endedAt") / size, unit: "ms" },
        { what: "Peak memory of the server", value: peakMiB(rig.pid), unit: "MiB" },
      ];
    },
  };
}
