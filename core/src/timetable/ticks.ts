/** The instants at which a schedule fires, in milliseconds. Where there are no more, the answer is ±Infinity. */
export interface Ticks {
  after(instant: number): number;
  atOrBefore(instant: number): number;
}

/** They go on both ways from `origin`. */
export function evenTicks(origin: number, ms: number): Ticks {
  const atOrBefore = (instant: number): number => origin + Math.floor((instant - origin) / ms) * ms;
  return { atOrBefore, after: (instant) => atOrBefore(instant) + ms };
}

export function listedTicks(sorted: readonly number[]): Ticks {
  const countUpTo = (instant: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((sorted[middle] ?? Infinity) <= instant) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return {
    after: (instant) => sorted[countUpTo(instant)] ?? Infinity,
    atOrBefore: (instant) => sorted[countUpTo(instant) - 1] ?? -Infinity,
  };
}
