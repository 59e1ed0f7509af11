import { memoryMiB } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Scenario } from "../scenario.ts";
import { Chain } from "./chain.ts";
import { readTally, TALLY, tallyReaches } from "./tally-file.ts";

const HOPS = 10;

const source = (width: number): string => `${TALLY}
import { dag } from "zonda";

export default dag("wide", { maxActiveTasks: ${width} }, (d) => {
  const middle = Array.from({ length: ${width} }, (_, i) => d.task("middle-" + i, tally));
  d.chain(d.task("first", () => {}), middle, d.task("last", () => {}));
});`;

/** A short chain is triggered once a fan-out is under way, in runners that an earlier run of it has warmed. */
export const fairness: Scenario = {
  counts: "tasks queued ahead",
  size: 10_000,
  async measure(width) {
    const chain = new Chain(HOPS);
    await using rig = await Rig.start("redis", { ...chain.files, "dags/wide.ts": source(width) });
    const alone = await chain.usualTime(rig);
    await rig.timeRun("wide", "warm-up", width + 2);
    const timeBeside = async (): Promise<{ beside: number; done: number }> => {
      await tallyReaches(rig, width + 1);
      return { beside: await chain.time(rig), done: (await readTally(rig)) - width };
    };
    const [wide, { beside, done }] = await Promise.all([rig.timeRun("wide", "measured", width + 2), timeBeside()]);
    return [
      { what: `A chain of ${HOPS} tasks, alone`, value: alone, unit: "ms" },
      { what: "Beside the fan-out", value: beside, unit: "ms" },
      { what: "Of the fan-out, done when the chain had ended", value: (100 * done) / width, unit: "%" },
      { what: "For each task of the fan-out", value: wide / width, unit: "ms" },
      { what: "The server's memory", value: memoryMiB([rig.pid]), unit: "MiB" },
    ];
  },
};
