import type { Bus } from "../bus/bus.ts";
import { type StepRequest, SharedReader } from "./shared-reader.ts";
import type { Source, Step } from "./source.ts";

const FIRST_PAUSE_MS = 10;
/** A costly read is followed by a rest twice as long, up to this, so that subscribers can't keep the database busy. */
const LONGEST_REST_MS = 1_000;

/** One source, read once for all its subscribers. It keeps no updates: whoever falls behind reads from its own place. */
export class Feed<Place, Update> {
  readonly #catchingUp: SharedReader<Place, Update>;
  readonly #hinted: SharedReader<Place, Update>;
  readonly #upToDate = new Set<StepRequest<Place, Update>>();
  readonly #closing = new AbortController();
  #hints = 0;

  constructor(bus: Bus, source: Source<Place, Update>) {
    this.#catchingUp = new SharedReader(source, () => 0);
    this.#hinted = new SharedReader(source, pacing(source.busyPauseMs));
    void this.#listen(bus, source.topics);
  }

  /** It reads only when the last update has been taken, so what happens meanwhile is merged by the database. */
  async *updates(start: Place, signal: AbortSignal): AsyncGenerator<Update> {
    let last: Omit<Step<Place, Update>, "update"> = { place: start, status: "more" };
    let hintsRead = 0;
    let withdraw = (): void => {};
    signal.addEventListener("abort", () => withdraw());
    while (last.status !== "ended" && !signal.aborted) {
      const { place, status } = last;
      const step = await new Promise<Step<Place, Update> | undefined>((resolve, reject) => {
        const request = { place, resolve, reject, onRead: () => void (hintsRead = this.#hints) };
        // One whose read has begun waits for it, so that nothing is read after its subscription has ended.
        withdraw = () => {
          const wasWaiting =
            this.#upToDate.delete(request) || this.#hinted.remove(request) || this.#catchingUp.remove(request);
          if (wasWaiting) resolve(undefined);
        };
        if (status === "more") this.#catchingUp.add(request);
        else if (hintsRead < this.#hints) this.#hinted.add(request);
        else this.#upToDate.add(request);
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
    for await (const _ of bus.wakeUps(topics, this.#closing.signal)) {
      this.#hints++;
      for (const request of this.#upToDate) this.#hinted.add(request);
      this.#upToDate.clear();
    }
  }
}

/** A change after a quiet time is read at once. While they keep coming, the pause doubles up to `busyPauseMs`. */
function pacing(busyPauseMs: number): (tookMs: number) => number {
  let [pauseMs, restedAt] = [0, -Infinity];
  return (tookMs) => {
    const now = performance.now();
    const wasQuiet = now - tookMs - restedAt > busyPauseMs;
    pauseMs = wasQuiet ? FIRST_PAUSE_MS : Math.min(2 * pauseMs, busyPauseMs);
    const restMs = Math.max(pauseMs, Math.min(2 * tookMs, LONGEST_REST_MS));
    restedAt = now + restMs;
    return restMs;
  };
}
