import { cpuMs, peakMiB } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Reading } from "../scenario.ts";

/** Times one run of the DAG "large" that `source` exports, which must have this many tasks. */
export async function measureOneRun(source: string, tasks: number): Promise<Reading[]> {
  await using rig = await Rig.start("redis", { "dags/large.ts": source });
  const cpuBefore = cpuMs([rig.pid]);
  const ms = await rig.timeRun("large", "measured", tasks);
  return [
    { what: "From the trigger to the end", value: ms / 1000, unit: "s" },
    { what: "For each task", value: ms / tasks, unit: "ms" },
    {
      what: "The server's CPU for each, with reading the result",
      value: (cpuMs([rig.pid]) - cpuBefore) / tasks,
      unit: "ms",
    },
    { what: "The server's peak memory", value: peakMiB(rig.pid), unit: "MiB" },
  ];
}
