import type { RunEvent } from "@zonda/core/planner";
import { LONGEST_TIMER_MS } from "@zonda/core/time";

/** What has happened to a run since it was last planned. */
export class EventQueue {
  readonly #events: RunEvent[] = [];
  #wake?: () => void;

  get isEmpty(): boolean {
    return this.#events.length === 0;
  }

  put(event: RunEvent): void {
    this.#events.push(event);
    this.#wake?.();
  }

  take(): RunEvent[] {
    return this.#events.splice(0);
  }

  /** Until the next event, or for at most about this long. The timer also keeps the process alive. */
  async wait(ms: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      timer = setTimeout(resolve, Math.min(Math.max(ms, 0), LONGEST_TIMER_MS));
    });
    clearTimeout(timer);
  }
}
