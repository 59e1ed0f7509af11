import { topics } from "@zonda/engine/bus/topics";
import type { Engine } from "@zonda/engine/engine";
import type { AttemptId } from "@zonda/engine/logs/attempt-writer";
import { type LogPage, readLogPage } from "../reads/logs.ts";
import { following } from "./follow.ts";
import { BUSY_PAUSE_MS, type Step } from "./source.ts";

interface Place {
  offset: number;
  isFirst: boolean;
}

const follow = following<Place, LogPage>();

/** Its first page may be empty: that tells the client which attempt it follows. */
export function followLog(engine: Engine, log: AttemptId, start: number): AsyncIterable<LogPage> {
  async function stepFrom({ offset, isFirst }: Place): Promise<Step<Place, LogPage>> {
    const page = await readLogPage(engine.prisma, log, offset);
    return {
      update: isFirst || page.text !== "" || page.finished ? page : undefined,
      place: { offset: page.offset, isFirst: false },
      outlook: page.offset < page.size ? "more" : page.finished ? "ended" : "open",
    };
  }
  const source = {
    // With the start, so that one which is refused fails no other subscriber.
    name: JSON.stringify([log, start]),
    topics: [topics.logs(log.runKey), topics.run(log.runKey)],
    busyPauseMs: BUSY_PAUSE_MS.changes,
    read: (places: Place[]) => Promise.all(places.map(stepFrom)),
  };
  return follow(engine, source, { offset: start, isFirst: true });
}
