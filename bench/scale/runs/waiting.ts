import { memoryMiB, treeOf } from "../../processes.ts";
import { Rig } from "../../rig.ts";
import type { Scenario } from "../scenario.ts";
import { Chain } from "./chain.ts";
import { readTally, TALLY, tallyReaches } from "./tally-file.ts";

const HOPS = 200;
const RUN = { dagId: "waits", runId: "measured" };

const source = (sensors: number, sleepers: number): string => `${TALLY}
import { dag, sensor, waitUntil } from "zonda";

export default dag("waits", {}, (d) => {
  for (let i = 0; i < ${sensors}; i++) d.task("sensor-" + i, sensor({}, () => void tally()));
  for (let i = 0; i < ${sleepers}; i++) d.task("until-" + i, waitUntil("1d"));
});`;

/** Nine in ten are sensors that are never ready, and the rest wait for a time. The second checks come after a minute. */
export const waiting: Scenario = {
  counts: "waiting tasks",
  size: 10_000,
  async measure(size) {
    const sensors = Math.ceil(size * 0.9);
    const chain = new Chain(HOPS);
    await using rig = await Rig.start("redis", { ...chain.files, "dags/waits.ts": source(sensors, size - sensors) });
    const alone = await chain.usualTime(rig);

    const began = performance.now();
    await rig.client.trigger(RUN.dagId, { runId: RUN.runId });
    await tallyReaches(rig, sensors);
    const firstRound = performance.now() - began;
    const beside = await chain.usualTime(rig);
    const processes = treeOf(rig.pid).length;

    // A round begins with a trickle, as the first one did while its runners started.
    await tallyReaches(rig, Math.ceil(sensors * 1.1));
    const checkedBefore = await readTally(rig);
    const duringChecks = await chain.time(rig);
    const checked = (await readTally(rig)) - checkedBefore;
    await tallyReaches(rig, 2 * sensors);
    await assertAllWait(rig, size);
    return [
      { what: "A hop of a chain, alone", value: alone / HOPS, unit: "ms" },
      { what: "Beside them", value: beside / HOPS, unit: "ms" },
      { what: "While their checks fall due", value: duringChecks / HOPS, unit: "ms" },
      { what: "Checks made during that chain", value: checked, unit: "checks" },
      { what: "For each first check", value: firstRound / sensors, unit: "ms" },
      { what: "The server and its idle runners", value: processes, unit: "processes" },
      { what: "The server's memory", value: memoryMiB([rig.pid]), unit: "MiB" },
    ];
  },
};

async function assertAllWait({ client }: Rig, size: number): Promise<void> {
  const { run } = await client.query({
    run: { __args: RUN, taskInstances: { __args: { filter: { states: ["waiting"] }, first: 1 }, totalCount: true } },
  });
  const { totalCount } = run.taskInstances;
  if (totalCount !== size) throw new Error(`Only ${totalCount} of ${size} tasks are waiting.`);
}
