import { invalid, suggestion } from "@zonda/core/errors";
import type { BuiltTask, TaskGraph } from "./nodes.ts";

/** Finds a task that the task `pullerId` may pull an XCom from, or says why it may not. */
export function upstreamFinder(pullerId: string, taskGraph: TaskGraph): (taskId: string) => BuiltTask {
  const task = taskGraph.tasks.get(pullerId);
  if (!task) {
    return () => {
      throw invalid("a DAG's notifier can't pull an XCom.");
    };
  }
  const isUpstream = upstreamTest(task, taskGraph);
  return (taskId) => {
    const source = taskGraph.tasks.get(taskId);
    if (!source)
      throw invalid(`There is no task "${taskId}" to pull from.${suggestion(taskId, taskGraph.tasks.keys())}`);
    if (isUpstream(source)) return source;
    throw invalid(`"${task.id}" can't pull from "${taskId}", which is not upstream of it. Add it to after.`);
  };
}

/**
 * Searches upward only as far as it has to, and goes on from there the next time. A task in a mapped group is below
 * all that the group is, and one below a mapped group is below all of its tasks.
 */
function upstreamTest(task: BuiltTask, { tasks }: TaskGraph): (source: BuiltTask) => boolean {
  const found = new Set([task.id, task.mappedBy?.id ?? task.id]);
  const unexplored = found.values();
  let explored = 0;
  return ({ id, mappedBy }) => {
    const wanted = mappedBy && mappedBy !== task.mappedBy ? mappedBy.id : id;
    for (; !found.has(wanted) && !found.has(id) && explored < found.size; explored++) {
      for (const { from } of tasks.get(unexplored.next().value ?? "")?.upstream ?? []) found.add(from);
    }
    return id !== task.id && id !== task.mappedBy?.id && (found.has(wanted) || found.has(id));
  };
}
