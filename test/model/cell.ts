import type { Choice, EdgeSpec, TaskSpec } from "@zonda/core/dags";
import { type InstanceId, isFinished, type TaskState } from "@zonda/core/runs";
import { evaluateTriggerRule, type TriggerRule, type Verdict } from "../../core/src/dags/trigger-rules.ts";

/** What the model knows of one instance. */
export interface Cell extends InstanceId {
  spec: TaskSpec;
  state: TaskState;
  failures: number;
  chosen: Choice[];
  isContainer: boolean;
  hasBegun: boolean;
  /** Whether it has succeeded by itself, whatever a mark has said since. */
  returned: boolean;
  isMarked: boolean;
}

export const UNTOUCHED = {
  failures: 0,
  chosen: [],
  isContainer: false,
  hasBegun: false,
  returned: false,
  isMarked: false,
};

export function isElement({ spec, mapIndex }: Cell): boolean {
  return spec.map !== undefined && mapIndex >= 0;
}

export function isSetUp({ state, returned }: Cell): boolean {
  return state === "success" || returned;
}

export function isTouched({ state, hasBegun }: Cell): boolean {
  return state !== "pending" || hasBegun;
}

export function judgeSeen(rule: TriggerRule, seen: TaskState[]): Verdict {
  const count = (what: TaskState): number => seen.filter((one) => one === what).length;
  const [success, failed, skipped] = [count("success"), count("failed"), count("skipped")];
  return evaluateTriggerRule(rule, { success, failed, skipped, upstreamFailed: count("upstream_failed") }, seen.length);
}

export function isBroken({ state, spec }: Cell): boolean {
  return state === "upstream_failed" || state === "cancelled" || (state === "failed" && !spec.allowFailure);
}

export function seenAs(above: Cell, { when }: EdgeSpec): TaskState {
  if (!isFinished(above.state)) return "pending";
  if (above.state === "upstream_failed") return above.state;
  if (isBroken(above)) return "failed";
  const taken = !when || when.some((choice) => above.chosen.includes(choice));
  return above.state === "success" && taken ? "success" : "skipped";
}
