import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers";
import timerPromises from "node:timers/promises";
import { isPlainObject } from "@zonda/core/values";
import { intercept, isCalledByNode, observe } from "../intercept.ts";

/** For Zonda's own timers, which must not be taken for a task's. */
export const { setTimeout: ownTimeout } = timers;
export const { setTimeout: ownSleep } = timerPromises;

const FEWEST_TO_PRUNE = 1_000;

interface Timer {
  setAt: number;
  dueAt: number;
  isPending(): boolean;
}

/** Knows what Node's list of resources does not: when timers are due, and of those that are unref'd. */
export class Timers {
  #timers: Timer[] = [];
  #pruneAt = FEWEST_TO_PRUNE;
  readonly #unreferenced = new Set<object>();

  constructor() {
    const sample = setTimeout(() => {});
    clearTimeout(sample);
    observe(Reflect.getPrototypeOf(sample) ?? {}, "unref", (self) => {
      if (self instanceof Object && !this.#unreferenced.has(self) && !isCalledByNode()) this.#unreferenced.add(self);
    });
    observe(timers, "setTimeout", (_, [, ms], timer) => {
      if (timer instanceof Object) this.#add(ms, () => isAlive(timer) && hasRef(timer));
    });
    globalThis.setTimeout = timers.setTimeout;
    intercept(timerPromises, "setTimeout", (original, _, [ms, , options]) => {
      let isPending = !(isPlainObject(options) && options.ref === false);
      this.#add(ms, () => isPending);
      return Promise.resolve(original()).finally(() => (isPending = false));
    });
    syncBuiltinESMExports();
  }

  /** Whether one may still fire although it keeps nothing alive. */
  get hasUnreferenced(): boolean {
    for (const timer of this.#unreferenced) if (!isAlive(timer)) this.#unreferenced.delete(timer);
    return this.#unreferenced.size > 0;
  }

  /** An interval never ends, and so is not among them. */
  get pending(): readonly Timer[] {
    return (this.#timers = this.#timers.filter((timer) => timer.isPending()));
  }

  #add(ms: unknown, isPending: () => boolean): void {
    const setAt = performance.now();
    this.#timers.push({ setAt, dueAt: setAt + (Number(ms) || 0), isPending });
    if (this.#timers.length >= this.#pruneAt) this.#pruneAt = Math.max(FEWEST_TO_PRUNE, 2 * this.pending.length);
  }
}

function isAlive(timer: object): boolean {
  return !Reflect.get(timer, "_destroyed");
}

function hasRef(timer: object): boolean {
  return "hasRef" in timer && typeof timer.hasRef === "function" && Reflect.apply(timer.hasRef, timer, []) === true;
}
