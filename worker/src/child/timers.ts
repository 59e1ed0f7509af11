import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers";
import timerPromises from "node:timers/promises";
import type { SourcePosition } from "@zonda/core/failure";
import { isPlainObject } from "@zonda/core/storable";
import type { Locate } from "@zonda/sdk/definition";
import { intercept, observe } from "./observe.ts";

/** For Zonda's own timers, which must not be taken for a task's. */
export const { setTimeout: ownTimeout } = timers;
export const { setTimeout: ownSleep } = timerPromises;

const FEWEST_TO_PRUNE = 1_000;

interface Timer {
  site: Error;
  ms: number;
  /** Whether it is that of node:timers/promises. */
  isSleep: boolean;
  isPending(): boolean;
}

/** Knows which timers have been set since `forget`. An interval never ends, and so is not among them. */
export class Timers {
  #timers: Timer[] = [];
  #pruneAt = FEWEST_TO_PRUNE;
  #longestFoundMs = 0;
  /** Where a file's top level has set one. A refresh that sets itself again from there belongs to no task. */
  readonly #standing = new Set<string>();

  constructor() {
    observe(timers, "setTimeout", (_, [, ms], timer) => {
      if (!(timer instanceof Object)) return;
      this.#add(ms, false, () => !Reflect.get(timer, "_destroyed") && hasRef(timer));
    });
    globalThis.setTimeout = timers.setTimeout;
    intercept(timerPromises, "setTimeout", (original, _, [ms, , options]) => {
      let isPending = !(isPlainObject(options) && options.ref === false);
      this.#add(ms, true, () => isPending);
      return Promise.resolve(original()).finally(() => (isPending = false));
    });
    syncBuiltinESMExports();
  }

  /**
   * Where one was set by the user's code, or is a package's pause that the user's code waits for. Others keep house.
   * One that is over `patienceMs` longer than any found so far is passed over: of `sleep(i * 1000)`, none is.
   */
  pending(locate: Locate, patienceMs: number): SourcePosition | undefined {
    this.#timers = this.#timers.filter((timer) => timer.isPending());
    for (const timer of this.#timers.toReversed()) {
      if (timer.ms > this.#longestFoundMs + patienceMs) continue;
      const source = this.#sourceOf(timer, locate);
      if (source) {
        this.#longestFoundMs = Math.max(this.#longestFoundMs, timer.ms);
        return source;
      }
      timer.isPending = () => false;
    }
    return undefined;
  }

  /** For when a file's top level has run. */
  markStanding(): void {
    for (const timer of this.#timers) if (timer.isPending()) this.#standing.add(placeOf(framesOf(timer)[0]));
    this.forget();
  }

  forget(): void {
    this.#timers = [];
    this.#longestFoundMs = 0;
  }

  #sourceOf(timer: Timer, locate: Locate): SourcePosition | undefined {
    const frames = framesOf(timer);
    const [caller = "", outer = ""] = frames;
    if (this.#standing.has(placeOf(caller))) return undefined;
    return locate(timer.isSleep || outer.includes("at new Promise ") ? frames.join("\n") : caller);
  }

  #add(ms: unknown, isSleep: boolean, isPending: () => boolean): void {
    this.#timers.push({ site: new Error(), ms: Number(ms) || 0, isSleep, isPending });
    if (this.#timers.length < this.#pruneAt) return;
    this.#timers = this.#timers.filter((timer) => timer.isPending());
    this.#pruneAt = Math.max(FEWEST_TO_PRUNE, 2 * this.#timers.length);
  }
}

function hasRef(timer: object): boolean {
  return "hasRef" in timer && typeof timer.hasRef === "function" && Reflect.apply(timer.hasRef, timer, []) === true;
}

/** Without the function's name, which changes with how it was called. */
function placeOf(frame = ""): string {
  return frame.replace(/^\s*at (.*? \()?|\)$/g, "");
}

function framesOf({ site }: Timer): string[] {
  return site.stack?.split("\n").slice(1) ?? [];
}
