export interface Clock {
  now(): Date;
  /** A virtual clock has this. It is called only when no code is running and there is nothing to do but wait. */
  skipTo?(time: Date): void;
}

export const realClock: Clock = { now: () => new Date() };

/** Keeps real time while code runs, and jumps over the pauses between. */
export function virtualClock(): Clock {
  let skipped = 0;
  return {
    now: () => new Date(Date.now() + skipped),
    skipTo(time) {
      skipped = Math.max(skipped, time.getTime() - Date.now());
    },
  };
}
