import type { Worker } from "@zonda/worker";
import { type Interrupts, whenAborted } from "../terminal/interrupts.ts";

/** Lets the worker's tasks finish, unless a second interrupt comes first. */
export async function drain(worker: Worker, { second }: Interrupts, tell: (news: string) => void): Promise<void> {
  await Promise.race([worker.drain(), whenAborted(second)]);
  if (second.aborted) tell("Stopping tasks.");
  await worker.stop();
}
