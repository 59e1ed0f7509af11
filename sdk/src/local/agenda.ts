import { instanceName, RUN_ITSELF } from "@zonda/core/execution";
import type { RunEvent } from "@zonda/core/planner/events";
import type { Changes } from "@zonda/core/planner/rows";

/** The times at which the planner wants to hear from the clock. */
export class Agenda {
  readonly #entries = new Map<string, { at: number; event: RunEvent }>();
  #soonest = Infinity;

  /** No later than the first entry, and Infinity if there is none. */
  get soonest(): number {
    return this.#entries.size > 0 ? this.#soonest : Infinity;
  }

  apply({ run, instances }: Changes): void {
    this.#set(RUN_ITSELF, run.wakeAt, { type: "due" });
    for (const instance of instances) this.#set(instanceName(instance), instance.dueAt, { type: "due", instance });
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

  #set(name: string, time: Date | null, event: RunEvent): void {
    if (time) {
      this.#entries.set(name, { at: time.getTime(), event });
      this.#soonest = Math.min(this.#soonest, time.getTime());
    } else {
      this.#entries.delete(name);
    }
  }
}
