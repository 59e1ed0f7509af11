import type { PerKeySpec } from "../dags/manifest.ts";
import { LIMITS } from "../limits.ts";
import type { RunType } from "../runs/states.ts";

export const TRIGGER_OUTCOMES = ["created", "skipped", "merged"] as const;
/** Whether a trigger made a run, or was given one that stands for it. */
export type TriggerOutcome = (typeof TRIGGER_OUTCOMES)[number];

/** A run that is queued or running, and has not been told to end. */
export interface ActiveRun {
  key: string;
  runId: string;
  type: RunType;
  versionId: string;
  createdAt: Date;
  dueAt: Date;
  /** Whether none of its tasks can have seen its params. */
  isUnstarted: boolean;
}

export type KeyVerdict =
  | { outcome: "created"; dueAt: Date; replaces?: ActiveRun }
  | { outcome: "merged"; run: ActiveRun; dueAt: Date }
  | { outcome: "skipped"; run: ActiveRun };

/** Whether what becomes of a trigger depends on the other runs of its key. */
export function dependsOnActiveRuns({ whenFull, debounceMs }: PerKeySpec): boolean {
  return whenFull !== "queue" || debounceMs !== undefined;
}

/** What becomes of a trigger. `active` is its key's runs, oldest first. Of a long queue it needs the first few and the last. */
export function judgeTrigger(
  { maxActiveRuns, whenFull, debounceMs }: PerKeySpec,
  { versionId, createdAt: now }: Pick<ActiveRun, "versionId" | "createdAt">,
  active: readonly ActiveRun[],
): KeyVerdict {
  const newest = active.at(-1);
  const quietAt = now.getTime() + (debounceMs ?? 0);
  // The params were checked for this version, so a run of another can't take them.
  if (debounceMs !== undefined && newest?.type === "manual" && newest.isUnstarted && newest.versionId === versionId) {
    const latest = newest.createdAt.getTime() + debounceMs * LIMITS.debouncePeriods;
    return { outcome: "merged", run: newest, dueAt: new Date(Math.min(quietAt, latest)) };
  }
  const dueAt = new Date(quietAt);
  if (!newest || active.length < maxActiveRuns || whenFull === "queue") return { outcome: "created", dueAt };
  if (whenFull === "skip") return { outcome: "skipped", run: newest };
  // A trigger does not do the work of a date or of an asset's update, so it replaces only another trigger's run.
  return { outcome: "created", dueAt, replaces: active.find(({ type }) => type === "manual") };
}
