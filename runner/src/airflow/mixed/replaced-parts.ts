import { isDeepStrictEqual } from "node:util";
import type { Manifest, TaskSpec } from "@zonda/core/dags";
import { type Failure, suggestion } from "@zonda/core/errors";
import type { PythonUse } from "@zonda/core/runs";
import { fieldAt } from "@zonda/core/values";

/** The manifest with what it takes from the Python DAG that it replaces, or why it can't take that. */
export function withReplacedParts(
  manifest: Manifest,
  original: Manifest,
  uses: readonly PythonUse[],
): { manifest: Manifest; warnings: Failure[] } | { failure: Failure } {
  const own = new Map(manifest.tasks.map((task) => [task.id, task]));
  const theirs = new Map(original.tasks.map((task) => [task.id, task]));
  const file = manifest.replaces;
  const taken: Partial<Manifest> = {};
  for (const { type, taskId, source } of uses) {
    if (type === "schedule") Object.assign(taken, { schedule: original.schedule, timezone: original.timezone });
    if (taskId === undefined || type === "operator") continue;
    const [task, python] = [own.get(taskId), theirs.get(taskId)];
    const fault =
      task && python
        ? faultOf(type, task, python)
        : `${file} has no such task, so it can't have python${type[0]?.toUpperCase()}${type.slice(1)}().${suggestion(taskId, theirs.keys())}`;
    if (fault) return { failure: { name: "DagError", message: `Task "${taskId}": ${fault}`, source } };
    if (task && python) own.set(taskId, { ...task, ...partsOf(type, task, python) });
  }
  const types = new Set(uses.map(({ type }) => type));
  const warnings = types.has("params") && types.has("task") ? otherDefaults(manifest, original) : [];
  return { manifest: { ...manifest, ...taken, tasks: [...own.values()] }, warnings };
}

function faultOf(type: PythonUse["type"], task: TaskSpec, python: TaskSpec): string | undefined {
  if (type === "callbacks") return undefined;
  if (shapeOf(task) !== shapeOf(python)) return `it is ${shapeOf(task)} here, and ${shapeOf(python)} in Python.`;
  const upstream = new Set(task.upstream.map(({ from }) => from));
  const missing = type === "elements" ? python.map?.over?.find((id) => !upstream.has(id)) : undefined;
  return missing && `its elements come from "${missing}", so it must come right after that.`;
}

function shapeOf({ work, map, mappedBy }: TaskSpec): string {
  if (work.type === "group") return "a mapped group";
  if (mappedBy !== undefined) return `a task of the mapped group "${mappedBy}"`;
  return map ? "a mapped task" : "a single task";
}

function partsOf(type: PythonUse["type"], task: TaskSpec, python: TaskSpec): Partial<TaskSpec> {
  if (type === "task") return { kind: python.kind, color: python.color, triggers: python.triggers, work: python.work };
  if (type !== "elements") return {};
  const map = { ...task.map, over: python.map?.over };
  return task.work.type === "group" ? { map, triggerRule: python.triggerRule } : { map };
}

/** A Python task is given only what the run was, and takes the rest from its own file. */
function otherDefaults(manifest: Manifest, original: Manifest): Failure[] {
  const defaultIn = ({ params }: Manifest, name: string): unknown =>
    fieldAt(params, ["jsonSchema", "properties", name, "default"]);
  return Object.keys(original.params?.jsonSchema?.["properties"] ?? {})
    .filter((name) => defaultIn(manifest, name) !== undefined)
    .filter((name) => !isDeepStrictEqual(defaultIn(manifest, name), defaultIn(original, name)))
    .map((name) => ({
      name: "DagError",
      message: `DAG "${manifest.dagId}": the param "${name}" has another default in ${manifest.replaces}, which its Python tasks go by. Make the two agree, or work it out as Python does.`,
      source: manifest.source,
    }));
}
