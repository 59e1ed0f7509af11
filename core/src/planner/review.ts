import { UNMAPPED } from "../execution.ts";
import type { TaskSpec } from "../manifest.ts";
import { isFinished } from "../states.ts";
import { judge, type Verdict } from "../trigger-rules.ts";
import { beginAttempt, conclude, succeed, updateAssets } from "./attempts.ts";
import { request } from "./calls.ts";
import { countUpstream, update } from "./counters.ts";
import type { Draft } from "./draft.ts";
import type { Sight } from "./events.ts";
import { containerOf, isElement, leavesOf } from "./kin.ts";
import type { Children, Instance } from "./rows.ts";
import { beginWait, keepWaiting } from "./waits.ts";

/** Follows the consequences of what has changed, until there are no more. */
export function review(draft: Draft): void {
  // Containers first, so that no task is judged by a mapped task that is about to change.
  reviewContainers(draft);
  for (const instance of drain(draft, draft.toReview.tasks)) {
    if (!instance.children && (instance.state === "pending" || instance.state === "scheduled")) {
      applyTriggerRule(draft, instance);
      reviewContainers(draft);
    }
  }
}

export function reviewContainers(draft: Draft): void {
  for (const instance of drain(draft, draft.toReview.containers)) {
    if (instance.children) reviewContainer(draft, instance, instance.children);
  }
}

function* drain(draft: Draft, names: Set<string>): Generator<Instance> {
  for (const name of names) {
    names.delete(name);
    const instance = draft.row(name);
    if (instance && !instance.removed) yield instance;
  }
}

export function reviewAll(draft: Draft): void {
  for (const instance of draft.allInstances()) draft.wantReview(instance);
}

export function mayStartTasks({ run }: Draft): boolean {
  return run.state === "running" && run.paramsChecked;
}

function applyTriggerRule(draft: Draft, instance: Instance): void {
  const spec = draft.spec(instance);
  if (isElement(spec, instance) || !mayStartTasks(draft)) return;
  const copy = containerOf(spec, instance);
  if (copy && draft.instance(copy)?.state !== "running") return;

  const verdict = verdictOn(draft, spec, instance);
  if (verdict === "skipped" || verdict === "upstream_failed") {
    conclude(draft, instance, verdict);
  } else if (verdict === "wait") {
    // An upstream task was cleared after this one became ready.
    if (instance.state === "scheduled" || instance.wait) {
      update(draft, instance, { state: "pending", wait: null, dueAt: null, note: null });
    }
  } else if (instance.state === "pending" && instance.executionId === null && instance.wait === null) {
    if (!spec.dependsOnPast) proceed(draft, instance);
    else update(draft, instance, { wait: { type: "past", dagId: draft.run.dagId }, dueAt: draft.now });
  }
}

function verdictOn(draft: Draft, spec: TaskSpec, instance: Instance): Verdict {
  if (spec.teardownOf === undefined) return judge(spec.triggerRule, instance.upstream, spec.upstream.length);
  if (judge("all_done", instance.upstream, spec.upstream.length) === "wait") return "wait";
  return judge(spec.triggerRule, countUpstream(draft, instance, [{ from: spec.teardownOf }]), 1);
}

export function settlePast(draft: Draft, instance: Instance, sight: Sight): void {
  if (verdictOn(draft, draft.spec(instance), instance) !== "run") return;
  if (sight.type === "ready") proceed(draft, update(draft, instance, { wait: null, dueAt: null, note: null }));
  else if (sight.reason !== instance.note || (instance.dueAt && instance.dueAt <= draft.now)) {
    keepWaiting(draft, instance, sight.reason);
  }
}

/** Only a body has to wait for a slot. */
function proceed(draft: Draft, instance: Instance): void {
  const { work, map } = draft.spec(instance);
  if (map) update(draft, instance, { state: "queued", executionId: request(draft, "expand", instance).id });
  else if (work.type === "none") succeed(draft, beginAttempt(draft, instance, null), { type: "success" });
  else if (work.type === "wait") beginWait(draft, beginAttempt(draft, instance, null), work.wait);
  else update(draft, instance, { state: "scheduled" });
}

/** A mapped task, or a copy of a mapped group, is as its children are. */
function reviewContainer(draft: Draft, container: Instance, { total, finished, failed }: Children): void {
  const wasFinished = isFinished(container.state);
  if (finished < total) {
    const state = container.mapIndex === UNMAPPED ? "running" : "scheduled";
    if (wasFinished) update(draft, container, { state, endedAt: null, note: null, returned: false });
    return;
  }
  if (wasFinished && (total === 0 || (container.state !== "success") === failed > 0)) {
    if (total > 0 && failed === 0) update(draft, container, { returned: gathered(draft, container).returned });
    return;
  }
  if (failed > 0) {
    const note = `${failed} of ${total} did not succeed.`;
    conclude(draft, container, draft.run.verdict ? "cancelled" : "failed", { note, returned: false });
    return;
  }
  const { returned } = conclude(draft, container, "success", gathered(draft, container));
  if (returned && !wasFinished) updateAssets(draft, container);
}

/**
 * A mapped task returns a list. As a branch it has chosen whatever any element did. If an element was only marked
 * successful there is no list, since one with that element left out would pass for the whole.
 */
function gathered(draft: Draft, container: Instance): Pick<Instance, "returned" | "chosen"> {
  const { id, work } = draft.spec(container);
  const result = work.type === "group" ? work.result : id;
  const results = leavesOf(draft, container).filter(
    ({ taskId, mapIndex, state }) => mapIndex !== UNMAPPED && taskId === result && state === "success",
  );
  return {
    returned: results.every(({ returned }) => returned),
    chosen: [...new Set(results.flatMap(({ chosen }) => chosen ?? []))],
  };
}
