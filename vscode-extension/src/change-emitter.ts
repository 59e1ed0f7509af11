import { type Event, EventEmitter } from "vscode";
import { Owner } from "./owner.ts";

/** A busy run changes far more often than a tree or a lens can be drawn. */
const GATHER_MS = 100;

/** Something that changes, and says so once for each burst. */
export class ChangeEmitter extends Owner {
  readonly #emitter = this.own(new EventEmitter<void>());
  readonly onChange: Event<void> = this.#emitter.event;
  #isGathering = false;

  readonly changed = (): void => {
    if (this.#isGathering) return;
    this.#isGathering = true;
    setTimeout(() => {
      this.#isGathering = false;
      this.#emitter.fire();
    }, GATHER_MS);
  };

  /** The first thing that `find` gives, now or after a change. Nothing, if the signal aborts first. */
  when<T>(find: () => T | undefined, signal: AbortSignal): Promise<T | undefined> {
    return new Promise((resolve) => {
      const look = (): void => {
        const found = find();
        if (found === undefined && !signal.aborted) return;
        listening.dispose();
        resolve(found);
      };
      const listening = this.onChange(look);
      signal.addEventListener("abort", look);
      look();
    });
  }
}
