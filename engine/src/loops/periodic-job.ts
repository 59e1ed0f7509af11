import type { Loop } from "./loop.ts";

interface PeriodicJob {
  everyMs: number;
  betweenBatchesMs: number;
  /** Yields after each batch. */
  begin(this: void): AsyncIterator<unknown>;
}

/** For a long job that is done now and then. A pass is one batch, so that it holds up neither runs nor a shutdown. */
export function periodicJob(name: string, now: () => Date, { everyMs, betweenBatchesMs, begin }: PeriodicJob): Loop {
  let batches: AsyncIterator<unknown> | undefined;
  let nextAt = 0;
  return {
    name,
    topics: [],
    async pass() {
      if (!batches) {
        if (now().getTime() < nextAt) return undefined;
        nextAt = now().getTime() + everyMs;
        batches = begin();
      }
      // A generator that has thrown is done too, so after a failure the next round begins afresh.
      if (!(await batches.next()).done) return new Date(now().getTime() + betweenBatchesMs);
      batches = undefined;
      return undefined;
    },
  };
}
