import { setImmediate, setTimeout } from "node:timers/promises";
import type { Source, Step } from "./source.ts";

/** So that one round stays short, however scattered its subscribers are. */
const PLACES_PER_ROUND = 16;

/** A subscriber that wants its next step. */
export interface Asker<Place, Update> {
  place: Place;
  /** Its read is about to begin. */
  onRead(this: void): void;
  resolve(this: void, step: Step<Place, Update>): void;
  reject(this: void, error: unknown): void;
}

/** Serves all who are in line with one read. Those who come during it wait for the next, so none gets an older answer. */
export class Rounds<Place, Update> {
  readonly #source: Source<Place, Update>;
  readonly #pauseAfter: (tookMs: number) => number;
  readonly #line = new Set<Asker<Place, Update>>();
  #isServing = false;

  constructor(source: Source<Place, Update>, pauseAfter: (tookMs: number) => number) {
    this.#source = source;
    this.#pauseAfter = pauseAfter;
  }

  add(asker: Asker<Place, Update>): void {
    this.#line.add(asker);
    if (!this.#isServing) void this.#serve();
  }

  /** False if it was not in line. */
  remove(asker: Asker<Place, Update>): boolean {
    return this.#line.delete(asker);
  }

  async #serve(): Promise<void> {
    this.#isServing = true;
    await setImmediate();
    while (this.#line.size > 0) {
      const began = performance.now();
      await this.#round(this.#takeGroups());
      const pauseMs = this.#pauseAfter(performance.now() - began);
      await (pauseMs > 0 ? setTimeout(pauseMs, null, { ref: false }) : setImmediate());
    }
    this.#isServing = false;
  }

  #takeGroups(): Group<Place, Update>[] {
    const groups = new Map<string, Group<Place, Update>>();
    // Those who took the same step hold the very same place, which may be large.
    const names = new Map<Place, string>();
    for (const asker of this.#line) {
      const name = names.get(asker.place) ?? JSON.stringify(asker.place);
      names.set(asker.place, name);
      if (!groups.has(name) && groups.size === PLACES_PER_ROUND) continue;
      if (!groups.get(name)?.askers.push(asker)) groups.set(name, { place: asker.place, askers: [asker] });
      this.#line.delete(asker);
      asker.onRead();
    }
    return [...groups.values()];
  }

  async #round(groups: Group<Place, Update>[]): Promise<void> {
    try {
      const steps = await this.#source.read(groups.map(({ place }) => place));
      for (const [at, step] of steps.entries()) for (const { resolve } of groups[at]?.askers ?? []) resolve(step);
    } catch (error) {
      for (const { reject } of groups.flatMap(({ askers }) => askers)) reject(error);
    }
  }
}

interface Group<Place, Update> {
  place: Place;
  askers: Asker<Place, Update>[];
}
