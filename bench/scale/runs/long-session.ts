import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { memoryMiB, treeOf } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Reading, Scenario } from "../scenario.ts";

const TASKS_PER_RUN = 100;
const STAGES = ["a fifth", "two fifths", "three fifths", "four fifths", "all"];

const SOURCE = `
import { strictEqual } from "node:assert";
import { dag } from "zonda";

export default dag("daily", {}, (d) => {
  const parts = Array.from({ length: ${TASKS_PER_RUN - 1} }, (_, i) => d.task("part-" + i, () => {
    console.log("Loaded part", i);
    return { rows: 1 };
  }).output);
  d.task("check", { input: parts }, ({ input }) => strictEqual(input.filter(({ rows }) => rows === 1).length, parts.length));
});`;

/** Run after run through an embedded `zonda dev`. Each task logs a line and returns a small value. */
export const longSession: Scenario = {
  counts: "tasks",
  size: 100_000,
  async measure(size) {
    await using rig = await Rig.start("embedded", { "dags/daily.ts": SOURCE });
    const runsPerStage = Math.ceil(size / TASKS_PER_RUN / STAGES.length);
    const tasksPerStage = runsPerStage * TASKS_PER_RUN;
    const empty = await diskUse(rig);
    const readings: Reading[] = [];
    for (const [index, stage] of STAGES.entries()) {
      let ms = 0;
      for (let run = 0; run < runsPerStage; run++) ms += await rig.timeRun("daily", `${index}-${run}`, TASKS_PER_RUN);
      readings.push(
        { what: `After ${stage}: for each task`, value: ms / tasksPerStage, unit: "ms" },
        { what: "  the server's memory", value: memoryMiB([rig.pid]), unit: "MiB" },
        { what: "  its runners' memory", value: memoryMiB(treeOf(rig.pid).slice(1)), unit: "MiB" },
      );
    }
    const { data, wal } = await diskUse(rig);
    return [
      ...readings,
      { what: "On disk for each task", value: (data - empty.data) / (tasksPerStage * STAGES.length), unit: "bytes" },
      { what: "The write-ahead log beside that", value: wal / 2 ** 20, unit: "MiB" },
    ];
  },
};

/** In bytes. */
async function diskUse({ project }: Rig): Promise<{ data: number; wal: number }> {
  const folder = project.path(".zonda");
  const use = { data: 0, wal: 0 };
  for (const file of await readdir(folder, { recursive: true })) {
    // A checkpoint may have removed it since it was listed.
    const size = (await stat(join(folder, file)).catch(() => undefined))?.size ?? 0;
    use[file.includes("pg_wal") ? "wal" : "data"] += size;
  }
  return use;
}
