import { DEFAULT_QUEUE, type EdgeSpec, type TaskSpec } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { DagFacts, GroupFacts, TaskFacts } from "./facts.ts";
import { reading, unsupported } from "./load-error.ts";
import { prioritiesOf } from "./priorities.ts";
import { taskSpecOf } from "./task.ts";

/** The DAG's tasks, each after its upstream tasks, and with one more for each mapped group. */
export function taskSpecsOf(dag: DagFacts): TaskSpec[] {
  refuseTooLarge(dag);
  const paths = groupPaths(dag.groups);
  const pathOf = (task: TaskFacts | undefined): GroupFacts[] => paths.get(task?.group) ?? [];
  const mappedGroupOf = (task: TaskFacts): GroupFacts | undefined => pathOf(task).find(({ mappedOver }) => mappedOver);
  const byId = new Map(dag.tasks.map((task) => [task.id, task]));
  const tasks = upstreamFirst(byId, (task) => [...task.upstream, ...(mappedGroupOf(task)?.mappedOver ?? [])]);
  const priorities = prioritiesOf(tasks);
  const labels = new Map(dag.labels.map(([from, to, label]) => [`${from} ${to}`, label]));

  const edgeOf = (from: string, to: TaskFacts): EdgeSpec => {
    if (labels.size === 0) return { from };
    const starts = [from, ...pathOf(byId.get(from)).map(({ id }) => `${id}.downstream_join_id`)];
    const ends = [to.id, ...pathOf(to).map(({ id }) => `${id}.upstream_join_id`)];
    return { from, label: starts.flatMap((start) => ends.flatMap((end) => labels.get(`${start} ${end}`) ?? []))[0] };
  };
  const begun = new Set<GroupFacts>();
  return tasks.flatMap((task) => {
    const group = mappedGroupOf(task);
    const upstream = task.upstream.map((from) => edgeOf(from, task));
    const placed = { upstream, priority: priorities.get(task.id) ?? 0, mappedBy: group?.id };
    const spec = reading("Task", task, () => taskSpecOf(task, dag, placed));
    if (!group || begun.has(group)) return spec;
    begun.add(group);
    return [mappedGroupSpec(group, spec.priority), spec];
  });
}

function refuseTooLarge({ tasks }: DagFacts): void {
  const edges = tasks.reduce((sum, { upstream }) => sum + upstream.length, 0);
  if (tasks.length > LIMITS.tasksPerDag) throw invalid(`It has more tasks than the limit of ${LIMITS.tasksPerDag}.`);
  if (edges > LIMITS.edgesPerDag) throw invalid(`It has more edges than the limit of ${LIMITS.edgesPerDag}.`);
}

/** Each group with those that hold it, innermost first. */
function groupPaths(groups: readonly GroupFacts[]): Map<string | undefined, GroupFacts[]> {
  const paths = new Map<string | undefined, GroupFacts[]>();
  for (const group of groups) {
    const outer = paths.get(group.parent) ?? [];
    reading("Group", group, () => {
      if (group.mappedOver && outer.some(({ mappedOver }) => mappedOver))
        throw unsupported("A mapped group inside a mapped group");
    });
    paths.set(group.id, [group, ...outer]);
  }
  return paths;
}

/** Otherwise as they were added. Airflow has refused cycles. The search keeps its own stack: chains are long. */
function upstreamFirst(tasks: Map<string, TaskFacts>, upstreamOf: (task: TaskFacts) => string[]): TaskFacts[] {
  const [entered, ordered] = [new Set<TaskFacts>(), new Set<TaskFacts>()];
  const stack = [...tasks.values()].reverse();
  for (let task = stack.pop(); task; task = stack.pop()) {
    if (entered.has(task)) {
      ordered.add(task);
      continue;
    }
    entered.add(task);
    stack.push(task);
    for (const id of upstreamOf(task).toReversed()) {
      const from = tasks.get(id);
      if (from && !entered.has(from)) stack.push(from);
    }
  }
  return [...ordered];
}

function mappedGroupSpec({ id, parent, source, mappedOver = [] }: GroupFacts, priority: number): TaskSpec {
  return {
    id,
    kind: "group",
    group: parent,
    source,
    work: { type: "group" },
    map: { over: mappedOver },
    upstream: mappedOver.map((from) => ({ from })),
    triggerRule: "all_done",
    retries: 0,
    retryDelayMs: 0,
    queue: DEFAULT_QUEUE,
    priority,
    isolation: "reuse",
  };
}
