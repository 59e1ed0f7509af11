import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../engine.ts";

/** A background job. Any number of servers may run the same one at once. */
export interface Loop {
  name: string;
  /** It makes a pass when one of these is announced, and at every sweep. */
  topics: readonly string[];
  /** May give the time at which it next has work. */
  pass(this: void): Promise<Date | undefined | void>;
}

const AFTER_FAULT_MS = 500;

export async function runLoop(engine: Engine, { name, topics, pass }: Loop, signal: AbortSignal): Promise<void> {
  let nextWork = Infinity;
  for await (const _ of engine.bus.looks(topics, signal, () => nextWork - engine.now().getTime())) {
    try {
      nextWork = (await pass())?.getTime() ?? Infinity;
    } catch (error) {
      engine.log.warn({ err: error, loop: name }, "A background loop failed, and will try again.");
      await sleep(AFTER_FAULT_MS);
      nextWork = 0;
    }
  }
}
