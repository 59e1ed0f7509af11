import type { Changes, Instance, RunEvent } from "@zonda/core/planner";
import { instanceName, RUN_ITSELF } from "@zonda/core/runs";
import type { Clock } from "./clock.ts";

/** On a virtual clock, this many of an attempt's checks keep their pace. Each later pause is twice the one before. */
const EXACT_CHECKS = 1_000;

/** The times at which the planner wants to hear from the clock. */
export class DueTimes {
  readonly #entries = new Map<string, { at: number; event: RunEvent }>();
  readonly #checks = new Map<string, number>();
  readonly #isVirtual: boolean;
  #soonest = Infinity;

  constructor(clock: Clock) {
    this.#isVirtual = clock.skipTo !== undefined;
  }

  /** No later than the first entry, and Infinity if there is none. */
  get soonest(): number {
    return this.#entries.size > 0 ? this.#soonest : Infinity;
  }

  apply({ run, instances }: Changes, now: Date): void {
    this.#set(RUN_ITSELF, run.wakeAt, { type: "due" });
    for (const instance of instances) {
      this.#set(instanceName(instance), this.#timeFor(instance, now), { type: "due", instance });
    }
  }

  takeDue(now: Date): RunEvent[] {
    if (now.getTime() < this.#soonest) return [];
    const due: RunEvent[] = [];
    this.#soonest = Infinity;
    for (const [name, { at, event }] of this.#entries) {
      if (at > now.getTime()) {
        this.#soonest = Math.min(this.#soonest, at);
      } else {
        due.push(event);
        this.#entries.delete(name);
      }
    }
    return due;
  }

  /** A week of checks, one every few seconds, would take a test minutes. */
  #timeFor(instance: Instance, now: Date): Date | null {
    const { wait, executionId, attempt, dueAt, deadline } = instance;
    if (!this.#isVirtual || wait?.type !== "check" || wait.held || executionId !== null || !dueAt || !deadline)
      return dueAt;
    const key = `${instanceName(instance)} ${attempt}`;
    const checks = (this.#checks.get(key) ?? 0) + 1;
    this.#checks.set(key, checks);
    const pause = (dueAt.getTime() - now.getTime()) * 2 ** Math.max(0, checks - EXACT_CHECKS);
    return new Date(Math.min(now.getTime() + pause, deadline.getTime()));
  }

  #set(name: string, time: Date | null, event: RunEvent): void {
    if (time) {
      this.#entries.set(name, { at: time.getTime(), event });
      this.#soonest = Math.min(this.#soonest, time.getTime());
    } else {
      this.#entries.delete(name);
    }
  }
}
