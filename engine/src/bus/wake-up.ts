/** Remembers that it was rung, but not how often. For one listener. */
export class WakeUp {
  #rung = false;
  #wake: (() => void) | undefined;

  signal(): void {
    this.#rung = true;
    this.#wake?.();
  }

  /** Resolves once it has been rung since the last answer, or after `timeoutMs`. */
  async wait(timeoutMs: number): Promise<void> {
    if (!this.#rung) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, Math.max(0, timeoutMs));
      });
      clearTimeout(timer);
    }
    this.#rung = false;
  }
}
