import type { Assignment } from "@zonda/core/execution";
import type { SourcePosition } from "@zonda/core/failure";
import { LIMITS } from "@zonda/core/limits";
import type { Manifest, TaskSpec } from "@zonda/core/manifest";

export interface Job {
  assignment: Assignment;
  bundleHash: string;
  timeoutMs?: number;
  isolation: "reuse" | "fresh";
  /** What to blame when there is no better place. */
  source?: SourcePosition;
}

/** A call of the run itself has no `task`. */
export function jobOf(assignment: Assignment, bundleHash: string, manifest: Manifest, task?: TaskSpec): Job {
  const { call } = assignment;
  const timeoutMs = call === "body" || call === "check" ? task?.timeoutMs : LIMITS.sideCallMs;
  const { isolation = "reuse", source = manifest.source } = task ?? {};
  return { assignment, bundleHash, timeoutMs, isolation, source };
}
