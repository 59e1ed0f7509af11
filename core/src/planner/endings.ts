import type { TaskSpec } from "../dags/manifest.ts";
import type { UpstreamCounts } from "../dags/trigger-rules.ts";
import { isFinished } from "../runs/states.ts";
import type { Instance } from "./rows.ts";

export type Ending = keyof UpstreamCounts;

/** Whether it fails its run, and the mapped task that holds it. */
export function countsAsFailure(spec: TaskSpec, { state }: Instance): boolean {
  return state === "failed" ? !spec.allowFailure : state === "upstream_failed" || state === "cancelled";
}

/** What a trigger rule makes of this instance; nothing while it is unfinished. */
export function endingOf(spec: TaskSpec, instance: Instance): Ending | undefined {
  if (!isFinished(instance.state)) return undefined;
  if (instance.state === "upstream_failed") return "upstreamFailed";
  if (countsAsFailure(spec, instance)) return "failed";
  return instance.state === "success" ? "success" : "skipped";
}
