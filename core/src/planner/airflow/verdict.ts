import { evaluateTriggerRule, type UpstreamCounts, type Verdict } from "../../dags/trigger-rules.ts";
import { UNMAPPED } from "../../runs/execution.ts";
import { isFinished } from "../../runs/states.ts";
import type { Draft } from "../draft.ts";
import { endingOf } from "../endings.ts";
import { isElement, upstreamOf } from "../related-instances.ts";
import type { Instance } from "../rows.ts";
import type { AirflowRelatives, TaskNode } from "../task-node.ts";
import { isOutsideDates } from "./dates.ts";
import { hasMany } from "./relatives.ts";
import { skipKey, standingKey } from "./tallies.ts";

type Counts = UpstreamCounts & { unfinished: number };
const STANDINGS = ["success", "failed", "upstreamFailed", "skipped", "unfinished"] as const;
/** Of several conditions, the first of these that any gives. */
const PRECEDENCE = ["upstream_failed", "skipped", "wait"] as const;

/** Whether an instance may run, as Airflow's scheduler decides it. */
export function airflowVerdict(draft: Draft, instance: Instance, relatives: AirflowRelatives): Verdict {
  const { spec, members } = draft.graph.node(instance.taskId);
  const { taskId, mapIndex } = instance;
  if (isOutsideDates(draft.run, spec)) return "wait";
  if (draft.tally(skipKey(instance)) + draft.tally(skipKey({ taskId, mapIndex: UNMAPPED })) > 0) return "skipped";
  if (isElement(spec, instance)) return "run";

  const byRule = (spec.role === "teardown" ? verdictOnTeardown : verdictOnTask)(draft, instance, relatives);
  const verdict = withInputs(draft, instance, byRule, relatives.inputs);
  if (spec.mappedBy !== undefined && mapIndex === UNMAPPED)
    return verdictWithoutCopies(draft, instance, spec.mappedBy, byRule);
  // What skipped all the tasks of a group may have left it no list.
  const isSkipped = (member: TaskNode): boolean => upstreamOf(draft, instance, member.spec.id)?.state === "skipped";
  return verdict === "run" && members.length > 0 && members.every(isSkipped) ? "skipped" : verdict;
}

function verdictOnTask(draft: Draft, instance: Instance, { tallied, setups, ownSetups }: AirflowRelatives): Verdict {
  const { triggerRule } = draft.spec(instance);
  if (triggerRule === "always") return "run";
  const { upstream, total } = upstreamCounts(draft, instance, tallied);
  const byRule = evaluateTriggerRule(triggerRule, upstream, total);
  if (setups.length === 0) return byRule;
  // Those right above it are for its own rule to judge.
  const further = setups.filter((setup) => !ownSetups.includes(setup));
  const indirect = countsOf(draft, instance, further);
  const bySetups = evaluateTriggerRule("all_success", indirect, sum(indirect));
  return bySetups === "run" || (bySetups === "wait" && byRule !== "run") ? byRule : bySetups;
}

/** Airflow's rule "all_done_setup_success". */
function verdictOnTeardown(draft: Draft, instance: Instance, { tallied, ownSetups, scope }: AirflowRelatives): Verdict {
  const { upstream, total } = upstreamCounts(draft, instance, tallied);
  if (evaluateTriggerRule("all_done", upstream, total) === "wait") return "wait";
  const setups = countsOf(draft, instance, ownSetups);
  const bySetups = evaluateTriggerRule("one_success", setups, sum(setups));
  if (bySetups !== "run") return bySetups;
  for (const node of scope) if (countsOf(draft, instance, [node]).unfinished > 0) return "wait";
  return "run";
}

/** Whatever its trigger rule, a map needs its list. A mapped task that has elements gives one however they ended. */
function withInputs(draft: Draft, instance: Instance, byRule: Verdict, inputs: readonly TaskNode[]): Verdict {
  const byInputs = inputs.map((input) => {
    const counts = countsOf(draft, instance, [input]);
    const whole = draft.instance({ taskId: input.spec.id, mapIndex: UNMAPPED });
    // In Airflow, a map over a fixed list has its elements from the start.
    const hasElements = !whole || (whole.children ? whole.children.total > 0 : input.spec.map?.over?.length === 0);
    return evaluateTriggerRule(hasElements ? "all_done" : "all_success", counts, sum(counts));
  });
  const verdict = strictest([byRule, ...byInputs]);
  // Airflow never finds a length for the outputs of a mapped group.
  if (verdict === "run" && inputs.some(({ spec }) => spec.mappedBy !== undefined)) return "upstream_failed";
  // Airflow expands a task as soon as its rule is met, and gives up if there is no list yet.
  const isTooEarly = byRule === "run" && verdict === "wait" && !inputs.some((input) => isExpanding(draft, input));
  return isTooEarly ? "upstream_failed" : verdict;
}

/** That takes a call here, and no time in Airflow. */
function isExpanding(draft: Draft, { spec }: TaskNode): boolean {
  const whole = spec.map && draft.instance({ taskId: spec.id, mapIndex: UNMAPPED });
  return whole?.children === null && (whole.state === "queued" || whole.state === "running");
}

/** Until its group has copies, a task has one instance that stands for them. That may end, but never runs. */
function verdictWithoutCopies(draft: Draft, standIn: Instance, groupId: string, byRule: Verdict): Verdict {
  const own = withInputs(draft, standIn, byRule, draft.graph.node(groupId).airflow?.inputs ?? []);
  const group = draft.instance({ taskId: groupId, mapIndex: UNMAPPED });
  if (!group || !isFinished(group.state)) return strictest([own, "wait"]);
  if (group.state !== "skipped" && group.state !== "success") return "upstream_failed";
  const isEmpty = group.children !== null;
  return isEmpty && own === "wait" ? own : strictest([own, "skipped"]);
}

function strictest(verdicts: readonly Verdict[]): Verdict {
  return PRECEDENCE.find((verdict) => verdicts.includes(verdict)) ?? "run";
}

function upstreamCounts(
  draft: Draft,
  instance: Instance,
  tallied: readonly TaskNode[],
): { upstream: UpstreamCounts; total: number } {
  const upstream = countsOf(draft, instance, tallied);
  const total = sum(upstream) + draft.spec(instance).upstream.length - tallied.length;
  for (const standing of STANDINGS) if (standing !== "unfinished") upstream[standing] += instance.upstream[standing];
  return { upstream, total };
}

/** How the instances of these tasks stand, as this one sees them. */
function countsOf(draft: Draft, viewer: Instance, nodes: readonly TaskNode[]): Counts {
  const counts = { success: 0, failed: 0, upstreamFailed: 0, skipped: 0, unfinished: 0 };
  for (const node of nodes) {
    if (hasMany(node, draft.graph.node(viewer.taskId))) {
      for (const standing of STANDINGS) counts[standing] += draft.tally(standingKey(node.spec.id, standing));
    } else {
      const only = upstreamOf(draft, viewer, node.spec.id);
      counts[(only && endingOf(node.spec, only)) ?? "unfinished"]++;
    }
  }
  return counts;
}

function sum(counts: Counts): number {
  return STANDINGS.reduce((total, standing) => total + counts[standing], 0);
}
