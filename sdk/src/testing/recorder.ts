import { type CallKind, instanceName, RUN_ITSELF, type RunServices } from "@zonda/core/runs";
import { decode } from "@zonda/core/values";
import type { Secrets } from "../runtime/secrets.ts";
import type { LocalRunOptions } from "./local/options.ts";

type Perform = LocalRunOptions["perform"];

export interface Notified {
  /** The event that it was for. */
  on: "success" | "failure" | "retry" | "slaMiss";
  /** Absent if it is about the whole run. */
  taskId?: string;
}

export interface Triggered {
  /** The DAG to run. */
  dagId: string;
  /** The id that the run would have. */
  runId: string;
  /** As `triggerDag` was given them, with Refs resolved. */
  params: unknown;
  /** Present if `triggerDag` was given one. */
  logicalDate?: Date;
  /** Present if `triggerDag` was given any. */
  labels?: Record<string, string>;
}

const NOTIFIER_EVENTS: Partial<Record<CallKind, Notified["on"]>> = {
  onSuccess: "success",
  onFailure: "failure",
  onRetry: "retry",
  onSlaMiss: "slaMiss",
};

/** Notes what a run in a test would have set off outside itself, and sets nothing off. */
export class Recorder {
  readonly notified: Notified[] = [];
  readonly triggered: Triggered[] = [];
  readonly variables = new Map<string, string>();
  /** For each notifier that could not have been sent, why. */
  readonly unsent: string[] = [];

  readonly triggerRun: RunServices["triggerRun"] = async ({ dagId, params, logicalDate, labels }) => {
    const runId = `manual__test_${this.triggered.length + 1}`;
    this.triggered.push({
      dagId,
      runId,
      params: decode(params),
      ...(logicalDate && { logicalDate }),
      ...(labels && { labels }),
    });
    return { runId };
  };

  noteWrites(secrets: Secrets): Secrets {
    return {
      ...secrets,
      writeVariable: (key, value) => secrets.writeVariable(key, value).then(() => void this.variables.set(key, value)),
    };
  }

  /** `dryRun` is given the notifiers' calls, and `perform` all others. */
  inPlaceOfNotifiers(perform: Perform, dryRun: Perform): Perform {
    return async (execution, services, signal) => {
      const on = NOTIFIER_EVENTS[execution.call];
      if (!on) return perform(execution, services, signal);
      const taskId = execution.payload?.late ?? execution.taskId;
      this.notified.push(taskId === RUN_ITSELF ? { on } : { on, taskId });
      const { outcome } = await dryRun(execution, services, signal);
      const owner = execution.taskId === RUN_ITSELF ? "the DAG" : `"${instanceName(execution)}"`;
      if (outcome.type === "failure")
        this.unsent.push(`The ${execution.call} notifier of ${owner} would fail: ${outcome.failure.message}`);
      return { outcome: { type: "success" } };
    };
  }
}
