/** A sleep uses up at most one step of a timer. */
const STEP_MS = 500;
/** A step that ends later than this was slept through. Short of that, the machine was only busy. */
const LATEST_MS = 1_000;

/**
 * A time-out that counts only the time for which this process is awake. No clock does that everywhere: the monotonic
 * one goes on while a Mac sleeps, a container is paused or a process is stopped. It has no longest duration.
 */
export class AwakeTimer {
  readonly #onEnd: () => void;
  #timer: NodeJS.Timeout | undefined;
  #leftMs: number;

  constructor(ms: number, onEnd: () => void = () => {}) {
    this.#onEnd = onEnd;
    this.#leftMs = ms;
    this.#step();
  }

  get hasEnded(): boolean {
    return this.#leftMs <= 0;
  }

  /** As of its latest step. */
  get leftMs(): number {
    return this.#leftMs;
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }

  #step(): void {
    const stepMs = Math.max(0, Math.min(this.#leftMs, STEP_MS));
    const began = performance.now();
    this.#timer = setTimeout(() => {
      const lateMs = Math.max(0, performance.now() - began - stepMs);
      this.#leftMs -= stepMs + (lateMs > LATEST_MS ? 0 : lateMs);
      if (this.#leftMs > 0) this.#step();
      else this.#onEnd();
    }, stepMs);
  }
}
