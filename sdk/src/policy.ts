import type { Duration } from "@zonda/core/duration";

/** How a task is run. Give it to one task, or to all of a DAG's as `defaults`. */
export interface TaskPolicy {
  /** How many more attempts follow a failed one. Default 0. */
  retries?: number;
  /** The pause before a retry. Default "30s". */
  retryDelay?: Duration;
  /** Multiplies the pause by `factor` after each retry, up to `max`. */
  backoff?: { factor: number; max?: Duration };
  /** How long one attempt may take before it is stopped and fails. Default none. */
  timeout?: Duration;
  /** Only workers that serve this queue run the task. Default "default". */
  queue?: string;
  /** Among tasks that are ready, higher goes first. Default 0. */
  priority?: number;
  /** "fresh" gives each attempt a new process. The default, "reuse", takes a warm one. */
  isolation?: "reuse" | "fresh";
}
