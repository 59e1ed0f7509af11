import { setTimeout as sleep } from "node:timers/promises";
import type { Engine } from "../engine.ts";
import { LoopWatch } from "./loop-watch.ts";

/** A background job. Any number of servers may run the same one at once. */
export interface Loop {
  name: string;
  /** It makes a pass when one of these is announced, and at every sweep. They may differ after each pass. */
  readonly topics: readonly string[];
  /** While this is true, a pass that does not fail is no sign that an earlier failure is over. */
  readonly isRecovering?: boolean;
  /** May give the time at which it next has work. */
  pass(this: void): Promise<Date | undefined | void>;
}

const AFTER_FAULT_MS = 500;

export async function runLoop(engine: Engine, loop: Loop, signal: AbortSignal): Promise<void> {
  const watch = new LoopWatch(engine, loop.name);
  let nextWork = Infinity;
  while (!signal.aborted) {
    const { topics } = loop;
    for await (const _ of engine.bus.wakeUps(topics, signal, () => nextWork - engine.now().getTime())) {
      try {
        using _timing = watch.timePass();
        nextWork = (await loop.pass())?.getTime() ?? Infinity;
        if (!loop.isRecovering) watch.worked();
      } catch (error) {
        await watch.failed(error);
        await sleep(AFTER_FAULT_MS);
        nextWork = 0;
      }
      // Listening anew begins with a pass, which sees whatever the new topics announced meanwhile.
      if (loop.topics.join() !== topics.join()) break;
    }
  }
}
