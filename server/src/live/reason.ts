import type { Reason } from "@zonda/core/runs/waiting-reasons";
import { topics } from "@zonda/engine/bus/topics";
import type { Engine } from "@zonda/engine/engine";
import { readWaitingReasons, type Subject } from "@zonda/engine/runs/waiting-reasons";
import { digestOf } from "../reads/cursor.ts";
import { following } from "./follow.ts";
import { BUSY_PAUSE_MS, type Step } from "./source.ts";

export interface ReasonUpdate {
  cursor: string;
  waitingFor: Reason | undefined;
}

const follow = following<string, ReasonUpdate>();

/** A reason speaks of other runs, pools and workers, whose changes raise no revision of this run. */
export function followReason(engine: Engine, subject: Subject, after?: string | null): AsyncIterable<ReasonUpdate> {
  async function read(places: string[]): Promise<Step<string, ReasonUpdate>[]> {
    const [waitingFor] = await readWaitingReasons(engine, [subject]);
    const update = { cursor: digestOf(waitingFor ?? null), waitingFor };
    return places.map((had) => ({
      update: had === update.cursor ? undefined : update,
      place: update.cursor,
      outlook: "open",
    }));
  }
  const causes = [topics.run(subject.runKey), topics.runs, topics.admission, topics.workers];
  const source = { name: JSON.stringify(subject), topics: causes, busyPauseMs: BUSY_PAUSE_MS.whole, read };
  return follow(engine, source, after ?? "");
}
