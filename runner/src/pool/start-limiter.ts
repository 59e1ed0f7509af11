import pLimit, { type LimitFunction } from "p-limit";

export interface StartPermit extends Disposable {
  /** Its runner has the call. */
  begin(this: void): void;
}

/**
 * Lets calls begin a few at a time, and the next as soon as one has ended or has proved not to be brief. So brief calls
 * share a few hot runners, where each would otherwise start or wake one of its own at several times the cost.
 */
export class StartLimiter {
  readonly #limit: LimitFunction;
  readonly #briefMs: number;

  /** `briefMs` is how long a call may keep others waiting. */
  constructor(atOnce: number, briefMs = 3) {
    this.#briefMs = briefMs;
    this.#limit = pLimit(atOnce);
  }

  enter(): Promise<StartPermit> {
    return new Promise((admit) => {
      const hold = (leave: () => void): void => {
        let timer: NodeJS.Timeout | undefined;
        admit({
          begin: () => void (timer = setTimeout(leave, this.#briefMs)),
          [Symbol.dispose]() {
            clearTimeout(timer);
            leave();
          },
        });
      };
      void this.#limit(() => new Promise<void>(hold));
    });
  }
}
