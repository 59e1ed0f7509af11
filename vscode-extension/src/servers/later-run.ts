import type { Run } from "./reads.ts";

/** News of runs comes by two ways, in any order. This is the newer run, or the newer news of the same one. */
export function laterOf(known: Run | undefined, heard: Run): Run {
  if (!known) return heard;
  if (known.runId === heard.runId) return heard.revision >= known.revision ? heard : known;
  return heard.createdAt >= known.createdAt ? heard : known;
}
