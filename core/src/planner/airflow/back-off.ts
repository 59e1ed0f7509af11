import { createHash } from "node:crypto";
import type { TaskSpec } from "../../dags/manifest.ts";
import { instanceName } from "../../runs/execution.ts";
import { DAY_MS } from "../../time/duration.ts";
import type { Instance } from "../rows.ts";

/** Whole seconds, from the least delay to just under twice that. It grows with each attempt, also after a clear. */
export function airflowRetryDelay({ retryDelayMs, backoff }: TaskSpec, runKey: string, instance: Instance): number {
  if (!backoff || backoff.factor === 1) return retryDelayMs;
  const grown = retryDelayMs === 0 ? 0 : retryDelayMs * backoff.factor ** (instance.attempt - 1);
  const leastSeconds = Math.max(1, Math.ceil(Math.min(grown, DAY_MS) / 1_000));
  const hash = createHash("sha256").update(`${runKey} ${instanceName(instance)} ${instance.attempt}`);
  const seconds = leastSeconds + (hash.digest().readUInt32BE() % leastSeconds);
  return Math.min(seconds * 1_000, DAY_MS, backoff.maxMs || Infinity);
}
