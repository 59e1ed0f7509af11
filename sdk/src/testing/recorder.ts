import { decode } from "@zonda/core/values/codec";
import { type CallKind, instanceName, RUN_ITSELF, type RunServices } from "@zonda/core/runs/execution";
import type { LocalRunOptions } from "./local/run-locally.ts";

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
}

const OCCASIONS: Partial<Record<CallKind, Notified["on"]>> = {
  onSuccess: "success",
  onFailure: "failure",
  onRetry: "retry",
  onSlaMiss: "slaMiss",
};

/** Notes what a run in a test would have set off outside itself, and sets nothing off. */
export class Recorder {
  readonly notified: Notified[] = [];
  readonly triggered: Triggered[] = [];
  /** For each notifier that could not have been sent, why. */
  readonly unsent: string[] = [];

  readonly triggerRun: RunServices["triggerRun"] = async ({ dagId, params, logicalDate }) => {
    const runId = `manual__test_${this.triggered.length + 1}`;
    this.triggered.push({ dagId, runId, params: decode(params), ...(logicalDate && { logicalDate }) });
    return { runId };
  };

  /** `rehearse` is given the notifiers' calls, and `perform` all others. */
  inPlaceOfNotifiers(perform: Perform, rehearse: Perform): Perform {
    return async (assignment, services, signal) => {
      const on = OCCASIONS[assignment.call];
      if (!on) return perform(assignment, services, signal);
      const taskId = assignment.payload?.late ?? assignment.taskId;
      this.notified.push(taskId === RUN_ITSELF ? { on } : { on, taskId });
      const { outcome } = await rehearse(assignment, services, signal);
      const owner = assignment.taskId === RUN_ITSELF ? "the DAG" : `"${instanceName(assignment)}"`;
      if (outcome.type === "failure")
        this.unsent.push(`The ${assignment.call} notifier of ${owner} would fail: ${outcome.failure.message}`);
      return { outcome: { type: "success" } };
    };
  }
}
