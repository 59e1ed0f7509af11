import type { SourcePosition } from "@zonda/core/failure";
import { DEFAULT_QUEUE, MANIFEST_FORMAT, type Manifest, type TaskSpec } from "@zonda/core/manifest";
import { blueprintOf, isDag } from "./build/blueprint.ts";
import { type BuiltTask, layoutOf } from "./build/layout.ts";
import { policySpec } from "./build/policy.ts";
import type { Dag } from "./dag.ts";
import { jsonSchemaOf } from "./params.ts";

/** Finds the first frame of a stack that is in the user's own code. */
export type Locate = (stack: string) => SourcePosition | undefined;

/** The DAGs that a module exports, alone or in arrays, each once. None of them is built. */
export function exportedDags(moduleExports: object): Dag[] {
  const found = new Set<unknown>(Object.values(moduleExports));
  for (const value of found) {
    if (Array.isArray(value)) for (const item of value) if (typeof item === "object") found.add(item);
  }
  return [...found].filter((value): value is Dag => isDag(value));
}

/** Builds the DAG, and throws if it is wrongly wired. Without `locate`, the manifest has no source positions. */
export function manifestOf(dag: Dag, locate?: Locate): Manifest {
  const blueprint = blueprintOf(dag);
  const { tasks, groups } = layoutOf(blueprint);
  return {
    format: MANIFEST_FORMAT,
    dagId: blueprint.id,
    description: blueprint.description,
    tags: blueprint.tags,
    source: locate?.(blueprint.site.stack),
    timezone: blueprint.timezone,
    params: blueprint.params && { jsonSchema: jsonSchemaOf(blueprint.params) },
    maxActiveRuns: blueprint.maxActiveRuns,
    maxActiveTasks: blueprint.maxActiveTasks,
    queue: blueprint.defaults.queue ?? DEFAULT_QUEUE,
    tasks: Array.from(tasks.values(), (task) => taskSpec(task, locate)),
    groups: groups.map(({ id, within, site }) => ({ id, parent: within.at(-1)?.id, source: locate?.(site.stack) })),
  };
}

function taskSpec(task: BuiltTask, locate?: Locate): TaskSpec {
  return {
    id: task.id,
    kind: task.body ? "code" : "empty",
    description: task.description,
    group: task.within.at(-1)?.id,
    source: locate?.(task.site.stack),
    work: { type: task.body ? "code" : "none" },
    upstream: task.upstream,
    triggerRule: task.triggerRule,
    ...policySpec(task.policy),
  };
}
