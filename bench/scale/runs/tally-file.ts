import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Rig } from "../../rig.ts";

const PATIENCE_MS = 300_000;

/** For a DAG file: `tally()` adds a byte to a file, so that calls can be counted at no cost to the server. */
export const TALLY = `
import { appendFileSync } from "node:fs";
const tally = () => appendFileSync(new URL("../tally", import.meta.url), ".");`;

export async function readTally({ project }: Rig): Promise<number> {
  return (await stat(project.path("tally")).catch(() => undefined))?.size ?? 0;
}

export async function tallyReaches(rig: Rig, calls: number): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while ((await readTally(rig)) < calls) {
    if (performance.now() > deadline) throw new Error(`Only ${await readTally(rig)} of ${calls} calls were made.`);
    await sleep(10);
  }
}
