import { isDeepStrictEqual } from "node:util";
import type { Manifest, TaskSpec } from "@zonda/core/dags";
import { plain } from "./schedule-options.ts";

/** Where a ported DAG would not run as the Python DAG does, each as a part of its manifest. */
export function differences(python: Manifest, ported: Manifest, hasPriorities: boolean): string[] {
  const [before, after] = [meaningOf(python, hasPriorities), meaningOf(ported, hasPriorities)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((subject) => {
    const [was, is] = [before.get(subject), after.get(subject)];
    if (!was || !is) return subject;
    const names = [...new Set([...Object.keys(was), ...Object.keys(is)])];
    const differs = (name: string): boolean =>
      !isDeepStrictEqual(plain(Reflect.get(was, name)), plain(Reflect.get(is, name)));
    return names.filter(differs).map((name) => `${name} of ${subject}`);
  });
}

/** Without where things are written, and with a mapped group as one task, which is how a TypeScript DAG has it. */
function meaningOf(manifest: Manifest, hasPriorities: boolean): Map<string, object> {
  const { tasks, groups, schedule, maxConsecutiveFailedRuns } = manifest;
  const mapped = new Set(tasks.filter(({ work }) => work.type === "group").map(({ id }) => id));
  const byId = new Map(groups.map((group) => [group.id, group]));
  const plainGroup = (id: string | undefined): string | undefined =>
    id !== undefined && mapped.has(id) ? byId.get(id)?.parent : id;
  const ofTask = (task: TaskSpec): object => {
    const { id, work, map, upstream, triggerRule, displayName, docs } = task;
    const placed = { upstream: upstream.toSorted((a, b) => (a.from < b.from ? -1 : 1)), group: plainGroup(task.group) };
    const group = byId.get(id);
    if (work.type === "group")
      return { ...placed, map, triggerRule, displayName: group?.displayName ?? displayName, docs: group?.docs ?? docs };
    return {
      ...task,
      ...placed,
      ...without("source", ...(work.type === "none" ? ["kind", "color"] : [])),
      ...(task.retries === 0 && without("retryDelayMs")),
      ...(!hasPriorities && without("priority")),
    };
  };
  const dag = {
    ...manifest,
    ...without("source", "python", "pythonFolder", "replaces", "dates", "tasks", "groups"),
    maxConsecutiveFailedRuns: schedule && maxConsecutiveFailedRuns,
  };
  return new Map([
    ["the DAG", dag],
    ...tasks.map((task): [string, object] => [`"${task.id}"`, ofTask(task)]),
    ...groups
      .filter(({ id }) => !mapped.has(id))
      .map((group): [string, object] => [
        `the group "${group.id}"`,
        { ...group, ...without("source"), parent: plainGroup(group.parent) },
      ]),
  ]);
}

function without(...names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
