import { describeEvent, type EventAddress, type TaskSpec, type Wait } from "@zonda/core/dags";
import type { Outcome } from "@zonda/core/runs";
import type { LocalRunOptions } from "./options.ts";

/** The name of the failure of a task that waits for what only a server could tell it. */
export const NEEDS_SERVER = "NeedsServer";

/** The same run with no past to depend on, and in which a wait for a person, an event or another DAG fails at once. */
export function withoutServer(options: LocalRunOptions): LocalRunOptions {
  const { manifest, perform } = options;
  const refusals = new Map<string, Outcome>();
  const tasks = manifest.tasks.map((spec): TaskSpec => {
    const refusal = spec.work.type === "wait" && refusalOf(spec.id, spec.work.wait, spec.source);
    if (refusal) refusals.set(spec.id, refusal);
    return { ...spec, dependsOnPast: false, ...(refusal && { work: { type: "code" } }) };
  });
  return {
    ...options,
    manifest: { ...manifest, tasks },
    async perform(execution, services, signal) {
      const known = execution.call === "body" && refusals.get(execution.taskId);
      const report = known ? { outcome: known } : await perform(execution, services, signal);
      if (report.outcome.type !== "waiting") return report;
      const { wait, note } = report.outcome;
      // A test that lists its events says that no others come, and its time-outs take no time.
      if (wait.type === "event" && options.events && options.clock.skipTo) return report;
      const refusal =
        wait.type === "event" ? missingEvent(execution.taskId, wait, note) : refusalOf(execution.taskId, wait);
      return refusal ? { outcome: refusal } : report;
    },
  };
}

function missingEvent(taskId: string, wait: EventAddress, note: string | undefined): Outcome {
  const missing = `The task "${taskId}" waits for the event ${describeEvent(wait)}, which is not among the events that the run was given.`;
  return {
    type: "failure",
    failure: { name: NEEDS_SERVER, message: note ? `${missing} ${note}` : missing },
    final: true,
  };
}

function refusalOf(taskId: string, wait: Wait, source?: TaskSpec["source"]): Outcome | undefined {
  const awaited = wait.type === "approval" ? "an approval" : "dagId" in wait && `the DAG "${wait.dagId}"`;
  if (!awaited) return undefined;
  const message = `The task "${taskId}" waits for ${awaited}, and only a server could end that wait.`;
  return { type: "failure", failure: { name: NEEDS_SERVER, message, source }, final: true };
}
