// Zonda on Airflow's own DAG files: those in python/, on which Airflow's figures are to be taken too.
import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { pythonOf } from "../test/support/python.ts";
import { repeat, type Samples } from "./figures.ts";
import { cpuBetween, cpuSoFar, perTask } from "./measure.ts";
import type { Plan } from "./plan.ts";
import { treeOf } from "./processes.ts";
import { Rig } from "./rig.ts";

const FOLDER = new URL("python/", import.meta.url);
const HOPS = 30;
const FAN_OUT_TASKS = 202;

/** On PostgreSQL, as Airflow is. */
export async function measurePython({ measures, repeats, concurrency }: Plan): Promise<Samples> {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".py"));
  const files = Object.fromEntries(names.map((name) => [`dags/${name}`, readFileSync(new URL(name, FOLDER), "utf8")]));
  const settings = [
    `ZONDA_AIRFLOW_PYTHON="${process.env.ZONDA_AIRFLOW_PYTHON ?? pythonOf("airflow-newest")}"`,
    `AIRFLOW__CORE__MAX_ACTIVE_TASKS_PER_DAG=${concurrency}`,
  ];
  await using rig = await Rig.start(
    "postgres",
    { ...files, ".env": settings.join("\n") },
    "--concurrency",
    `${concurrency}`,
  );
  const pids = (): number[] => treeOf(rig.pid);
  const samples: Samples = {};
  try {
    if (measures.includes("chain")) {
      const time = (): Promise<number> => rig.timeRun("chain", randomUUID(), HOPS);
      await time();
      Object.assign(samples, await repeat(repeats, async () => ({ hopMs: (await time()) / HOPS })));
    }
    if (measures.includes("fan-out")) {
      const time = (): Promise<number> => rig.timeRun("fanout", randomUUID(), FAN_OUT_TASKS);
      await time();
      const taken = await repeat(repeats, async () => {
        const before = cpuSoFar({ pids });
        const ms = await time();
        return perTask({ ms, cpuMs: cpuBetween(before, cpuSoFar({ pids })) }, FAN_OUT_TASKS);
      });
      Object.assign(samples, taken);
    }
    return samples;
  } catch (error) {
    throw new Error(`The benchmark failed. zonda dev printed:\n${rig.dev.output}`, { cause: error });
  }
}
