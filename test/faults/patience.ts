import { setTimeout as sleep } from "node:timers/promises";

/** Says whether it came to hold in time. A look that throws, as during an outage, is a no. */
export async function comesTrue(holds: () => boolean | Promise<boolean>, withinMs: number): Promise<boolean> {
  for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(250)) {
    if (await (async () => holds())().catch(() => false)) return true;
  }
  return false;
}
