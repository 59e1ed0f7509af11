import type { Duration } from "@zonda/core/time";
import type { Notifier } from "./notifier.ts";

/** How a task is run. Give it to one task, or to all of a DAG's as `defaults`. */
export interface TaskPolicy {
  /** Who answers for it: one name, or several with commas between them. */
  owner?: string;
  /** How many more attempts follow a failed one. Default 0. */
  retries?: number;
  /** The pause before a retry. Default "30s". */
  retryDelay?: Duration;
  /** Multiplies the pause by `factor` after each retry, up to `max`. */
  backoff?: {
    /** 2 doubles the pause each time. */
    factor: number;
    /** The longest pause. */
    max?: Duration;
  };
  /** How long one call of your code, and so one check of a wait, may take before the attempt fails. Default none. */
  timeout?: Duration;
  /** The DAG's `onSlaMiss` is called if the task has not ended this long after the run was due. */
  sla?: Duration;
  /** A limit that tasks of any DAG share. Make it with `zonda pools set`. In `defaults`, it leaves the checks of waits alone. */
  pool?: string;
  /** How many of the pool's slots the task takes. Default 1. */
  poolSlots?: number;
  /** Only workers that serve this queue run the task. Default "default". */
  queue?: string;
  /** Among tasks that are ready, higher goes first. Default 0. */
  priority?: number;
  /** How many instances of this task may run at once, over all runs. */
  maxActive?: number;
  /** Waits until this task has succeeded or been skipped in the run before. */
  dependsOnPast?: boolean;
  /** As `dependsOnPast`, and it also waits until the tasks right below it have succeeded or been skipped in the run before. */
  waitForDownstream?: boolean;
  /** With `dependsOnPast` and `rules: "airflow"`: it does not wait if the run before has no such task. */
  ignoreFirstDependsOnPast?: boolean;
  /** To the run and to the tasks below, its failure counts as a skip. */
  allowFailure?: boolean;
  /** "fresh" gives each attempt a new process. The default, "reuse", takes a warm one. */
  isolation?: "reuse" | "fresh";
  /** What its pod has, if its queue is one whose tasks each run in a pod. */
  pod?: {
    /** It must hold Node, and the worker's version of Zonda. Default the worker's ZONDA_POD_IMAGE. */
    image?: string;
    /** Amounts as Kubernetes writes them, such as `{ cpu: "500m", memory: "2Gi" }`. */
    resources?: {
      /** What is set aside for it. */
      requests?: Record<string, string | number>;
      /** The most that it may use. */
      limits?: Record<string, string | number>;
    };
  };
  /** Called when the task succeeds. */
  onSuccess?: Notifier;
  /** Called once no retry is left. */
  onFailure?: Notifier;
  /** Called when an attempt has failed and another will follow. */
  onRetry?: Notifier;
}
