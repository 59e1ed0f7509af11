import type { CacheUse } from "../runs/cache.ts";
import type { Draft } from "./draft.ts";
import type { Instance } from "./rows.ts";

/** Keeps a success for reuse, or gives what its instance is to say of the cache. A reuse renews nothing. */
export function settleCache(draft: Draft, instance: Instance, use: CacheUse | undefined): Partial<Instance> {
  if (use?.type === "reused") return { cachedFrom: use.runId, note: `It reused the result of the run ${use.runId}.` };
  if (use?.type === "notKept") return { note: `Its result is not cached, because ${use.because}.` };
  const { taskId, mapIndex, attempt } = instance;
  if (use) draft.cacheEntries.push({ ...use.key, taskId, mapIndex, attempt, createdAt: draft.now });
  return {};
}
