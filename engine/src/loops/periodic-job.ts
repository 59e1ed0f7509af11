import type { Loop } from "./loop.ts";

interface PeriodicJob {
  everyMs: number;
  betweenBatchesMs: number;
  /** Yields after each batch. */
  begin(this: void): AsyncIterator<unknown>;
}

const AFTER_FAULT_MS = 10_000;

/** For a long job that is done now and then. A pass is one batch, so that it holds up neither runs nor a shutdown. */
export function periodicJob(name: string, now: () => Date, { everyMs, betweenBatchesMs, begin }: PeriodicJob): Loop {
  let batches: AsyncIterator<unknown> | undefined;
  let nextAt = 0;
  let isRecovering = false;
  return {
    name,
    topics: [],
    get isRecovering() {
      return isRecovering;
    },
    async pass() {
      if (!batches) {
        if (now().getTime() < nextAt) return undefined;
        nextAt = now().getTime() + everyMs;
        batches = begin();
      }
      const { done } = await batches.next().catch((error: unknown) => {
        batches = undefined;
        isRecovering = true;
        nextAt = now().getTime() + AFTER_FAULT_MS;
        throw error;
      });
      if (!done) return new Date(now().getTime() + betweenBatchesMs);
      batches = undefined;
      isRecovering = false;
      return undefined;
    },
  };
}
