// Nothing between a setup and its teardown runs before the setup has succeeded, or after the teardown has begun.
import type { Verdict } from "../dags/trigger-rules.ts";
import type { InstanceId } from "../runs/execution.ts";
import { isFinished } from "../runs/states.ts";
import { hasBegunSetup } from "./airflow/watchers.ts";
import type { Draft } from "./draft.ts";
import { leavesOf, type RunView, seenFrom, upstreamOf } from "./related-instances.ts";
import type { Instance } from "./rows.ts";
import type { Scope } from "./task-node.ts";

/** A mark can call a setup failed, but what it made is still there. */
export function isSetUp({ state, returned }: Instance): boolean {
  return state === "success" || returned;
}

export function isTornDown({ state, startedAt }: Instance): boolean {
  return state === "success" || startedAt !== null;
}

/** The setup and the teardown that an instance of the scope sees. */
export function endsOf(view: RunView, id: InstanceId, scope: Scope): { setup?: Instance; teardown?: Instance } {
  return { setup: upstreamOf(view, id, scope.setup.spec.id), teardown: upstreamOf(view, id, scope.teardown.spec.id) };
}

/** What stands between them, element by element. */
export function instancesBetween(view: RunView, id: InstanceId, { between, teardown }: Scope): Instance[] {
  return [...between]
    .filter(({ spec }) => spec.mappedBy === teardown.spec.mappedBy)
    .flatMap(({ spec }) => view.instance(seenFrom(view.graph, id, spec.id)) ?? [])
    .flatMap((instance) => leavesOf(view, instance))
    .filter(({ taskId }) => between.has(view.graph.node(taskId)));
}

/** What its scopes make of an instance that its own trigger rule would let run. */
export function verdictOfScopes(draft: Draft, instance: Instance): Verdict {
  let verdict: Verdict = "run";
  for (const { scope, role } of draft.graph.node(instance.taskId).roles) {
    if (role === "holder") continue;
    if (role !== "between" && draft.inScope(scope, instance, "stopping") > 0) return "wait";
    if (draft.inScope(scope, instance, role === "teardown" ? "unfinished" : "stoppingTeardown") > 0) return "wait";
    const setup = role === "between" ? endsOf(draft, instance, scope).setup : undefined;
    if (!setup || isSetUp(setup)) continue;
    if (!isFinished(setup.state)) return "wait";
    const isSkip = setup.state === "skipped" || (setup.state === "failed" && scope.setup.spec.allowFailure);
    if (verdict !== "upstream_failed") verdict = isSkip ? "skipped" : "upstream_failed";
  }
  return verdict;
}

/** An instance has ended, or is to run again. */
export function tellScopes(draft: Draft, instance: Instance): void {
  for (const { scope, role } of draft.graph.node(instance.taskId).roles) {
    const { setup, teardown } = endsOf(draft, instance, scope);
    if (role === "between" || role === "holder") reviewLeaves(draft, teardown);
    if (setup === instance) for (const inside of instancesBetween(draft, instance, scope)) draft.wantReview(inside);
  }
}

/** What was being stopped for an instance has stopped. */
export function tellScopesOfStop(draft: Draft, id: InstanceId): void {
  for (const { scope, role } of draft.graph.nodes.get(id.taskId)?.roles ?? []) {
    if (draft.inScope(scope, id, role === "teardown" ? "stoppingTeardown" : "stopping") > 0) continue;
    const { setup, teardown } = endsOf(draft, id, scope);
    reviewLeaves(draft, setup);
    reviewLeaves(draft, teardown);
    if (role === "teardown") for (const inside of instancesBetween(draft, id, scope)) draft.wantReview(inside);
  }
}

function reviewLeaves(draft: Draft, instance: Instance | undefined): void {
  for (const leaf of instance ? leavesOf(draft, instance) : []) draft.wantReview(leaf);
}

export function hasSetupToTearDown(view: RunView, instance: Instance): boolean {
  const { teardownOf, role } = view.graph.node(instance.taskId).spec;
  if (role === "teardown") return hasBegunSetup(view, instance);
  const setup = teardownOf === undefined ? undefined : upstreamOf(view, instance, teardownOf);
  return setup !== undefined && (setup.startedAt !== null || isSetUp(setup));
}
