import type { Bus } from "@zonda/engine/bus/bus";
import { type Asker, Rounds } from "./rounds.ts";
import type { Source, Step } from "./source.ts";

const FIRST_PAUSE_MS = 10;
/** A costly read is followed by a rest twice as long, up to this, so that subscribers can't keep the database busy. */
const LONGEST_REST_MS = 1_000;

/** One source, read once for all its subscribers. It keeps no updates: whoever falls behind reads from its own place. */
export class Feed<Place, Update> {
  readonly #catchingUp: Rounds<Place, Update>;
  readonly #hinted: Rounds<Place, Update>;
  readonly #upToDate = new Set<Asker<Place, Update>>();
  readonly #closing = new AbortController();
  #hints = 0;

  constructor(bus: Bus, source: Source<Place, Update>) {
    this.#catchingUp = new Rounds(source, () => 0);
    this.#hinted = new Rounds(source, pacing(source.busyPauseMs));
    void this.#listen(bus, source.topics);
  }

  /** It reads only when the last update has been taken, so what happens meanwhile is merged by the database. */
  async *updates(start: Place, signal: AbortSignal): AsyncGenerator<Update> {
    let last: Omit<Step<Place, Update>, "update"> = { place: start, outlook: "more" };
    let hintsRead = 0;
    let withdraw = (): void => {};
    signal.addEventListener("abort", () => withdraw());
    while (last.outlook !== "ended" && !signal.aborted) {
      const { place, outlook } = last;
      const step = await new Promise<Step<Place, Update> | undefined>((resolve, reject) => {
        const asker = { place, resolve, reject, onRead: () => void (hintsRead = this.#hints) };
        // One whose read has begun waits for it, so that nothing is read after its subscription has ended.
        withdraw = () => {
          const wasWaiting =
            this.#upToDate.delete(asker) || this.#hinted.remove(asker) || this.#catchingUp.remove(asker);
          if (wasWaiting) resolve(undefined);
        };
        if (outlook === "more") this.#catchingUp.add(asker);
        else if (hintsRead < this.#hints) this.#hinted.add(asker);
        else this.#upToDate.add(asker);
      });
      if (!step || signal.aborted) return;
      last = step;
      if (step.update !== undefined) yield step.update;
    }
  }

  close(): void {
    this.#closing.abort();
  }

  async #listen(bus: Bus, topics: string[]): Promise<void> {
    for await (const _ of bus.looks(topics, this.#closing.signal)) {
      this.#hints++;
      for (const asker of this.#upToDate) this.#hinted.add(asker);
      this.#upToDate.clear();
    }
  }
}

/** A change after a lull is read at once. While they keep coming, the pause doubles up to `busyPauseMs`. */
function pacing(busyPauseMs: number): (tookMs: number) => number {
  let [pauseMs, restedAt] = [0, -Infinity];
  return (tookMs) => {
    const now = performance.now();
    const hadLull = now - tookMs - restedAt > busyPauseMs;
    pauseMs = hadLull ? FIRST_PAUSE_MS : Math.min(2 * pauseMs, busyPauseMs);
    const restMs = Math.max(pauseMs, Math.min(2 * tookMs, LONGEST_REST_MS));
    restedAt = now + restMs;
    return restMs;
  };
}
