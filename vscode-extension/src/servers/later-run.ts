import type { Run } from "./reads.ts";

/** Runs come from two sources, in any order. This is the newer run, or the newer revision of the same one. */
export function laterOf(known: Run | undefined, received: Run): Run {
  if (!known) return received;
  if (known.runId === received.runId) return received.revision >= known.revision ? received : known;
  return received.createdAt >= known.createdAt ? received : known;
}
