import type { TaskSpec, Wait } from "@zonda/core/dags";
import type { Outcome } from "@zonda/core/runs";
import type { LocalRunOptions } from "./options.ts";

/** The name of the failure of a task that waits for what only a server could tell it. */
export const NEEDS_SERVER = "NeedsServer";

/** The same run with no past to depend on, and in which a wait for a person or another DAG fails at once. */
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
      const refusal = report.outcome.type === "waiting" && refusalOf(execution.taskId, report.outcome.wait);
      return refusal ? { outcome: refusal } : report;
    },
  };
}

function refusalOf(taskId: string, wait: Wait, source?: TaskSpec["source"]): Outcome | undefined {
  const awaited = wait.type === "approval" ? "an approval" : "dagId" in wait && `the DAG "${wait.dagId}"`;
  if (!awaited) return undefined;
  const message = `The task "${taskId}" waits for ${awaited}, and only a server could end that wait.`;
  return { type: "failure", failure: { name: NEEDS_SERVER, message, source }, final: true };
}
