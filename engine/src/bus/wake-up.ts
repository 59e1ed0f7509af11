/** Remembers that it was signalled, but not how often. For one listener. */
export class WakeUp {
  #isSignalled = false;
  #wake: (() => void) | undefined;

  signal(): void {
    this.#isSignalled = true;
    this.#wake?.();
  }

  /** Resolves once it has been signalled since the last answer, or after `timeoutMs`. */
  async wait(timeoutMs: number): Promise<void> {
    if (!this.#isSignalled) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, Math.max(0, timeoutMs));
      });
      clearTimeout(timer);
    }
    this.#isSignalled = false;
  }
}
