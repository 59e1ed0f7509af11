import { copyFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

// What the checks know of fixtures/dags.ts, stated apart from the manifests that Zonda makes of it.
export const TICK_MS = 4_000;
export const POOL = { name: "narrow", slots: 3 };

export function retriesOf(taskId: string): number {
  return taskId === "last" || taskId === "long" ? 0 : 3;
}

export interface Limit {
  name: string;
  most: number;
  /** By task id. */
  weights: Record<string, number>;
  perRun?: boolean;
}

export const TASK_LIMITS: Limit[] = [
  { name: "the pool", most: POOL.slots, weights: { part: 1, tick: 2 } },
  { name: "maxActive", most: 1, weights: { single: 1 } },
  { name: "the map's concurrency", most: 2, weights: { part: 1 }, perRun: true },
];

export const MAX_ACTIVE_RUNS = { pipeline: 4, ticker: 2 };

export interface DagSettings {
  /** Rises with each deploy. */
  CODE: number;
  LEASE_MS: number;
  LEDGER: string;
  START: string;
  WORKERS: string[];
}

export async function writeDags(folder: string, settings: DagSettings): Promise<void> {
  await mkdir(folder, { recursive: true });
  await copyFile(new URL("fixtures/dags.ts", import.meta.url), join(folder, "dags.ts"));
  const constants = Object.entries({ ...settings, TICK_MS });
  const text = constants.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`).join("");
  await writeFile(join(folder, "settings.ts"), text);
}
