// This module brings luxon, cron-parser and Jinja with it, so a runner imports it only to describe a file.
import { parseSpan } from "@zonda/core/time/dates";
import type { SourcePosition } from "@zonda/core/errors/failure";
import { DEFAULT_QUEUE, MANIFEST_FORMAT, type Manifest, type TaskSpec, type Work } from "@zonda/core/dags/manifest";
import { type Blueprint, blueprintOf } from "./build/blueprint.ts";
import { type BuiltTask, layoutOf } from "./build/layout.ts";
import { blaming, DagError } from "./build/mistake.ts";
import { refuseUnsureOutputs } from "./build/needed-outputs.ts";
import { notifierNames } from "./build/notifiers.ts";
import { policySpec } from "./build/policy.ts";
import type { Dag } from "./dag.ts";
import { scheduleOf } from "./schedule.ts";
import { describeIssues, jsonSchemaOf } from "./schemas.ts";
import { checkTexts } from "../templates/text/check-texts.ts";

/** Finds the first frame of a stack that is in the user's own code. */
export type Locate = (stack: string) => SourcePosition | undefined;

/** The manifest of a DAG that is fit to deploy. */
export async function describeDag(dag: Dag, locate?: Locate): Promise<Manifest> {
  const manifest = manifestOf(dag, locate);
  const { id, params, site } = blueprintOf(dag);
  const issues = manifest.schedule && (await params?.["~standard"].validate({}))?.issues;
  if (!issues) return manifest;
  throw new DagError(
    `DAG "${id}": a schedule gives its runs no params, so each needs a default. ${describeIssues(issues)}`,
    site,
  );
}

/** Builds the DAG, and throws if it is wrongly wired. Without `locate`, the manifest has no source positions. */
export function manifestOf(dag: Dag, locate?: Locate): Manifest {
  const blueprint = blueprintOf(dag);
  const { tasks, groups } = layoutOf(blueprint);
  checkTexts(blueprint);
  for (const task of tasks.values()) refuseUnsureOutputs(task);
  return {
    format: MANIFEST_FORMAT,
    dagId: blueprint.id,
    description: blueprint.description,
    tags: blueprint.tags,
    source: locate?.(blueprint.site.stack),
    timezone: blueprint.timezone,
    schedule: scheduleOf(blueprint),
    params: blueprint.params && { jsonSchema: jsonSchemaOf(blueprint.params) },
    maxActiveRuns: blueprint.maxActiveRuns,
    maxActiveTasks: blueprint.maxActiveTasks,
    timeoutMs: blueprint.timeout,
    slaMs: blueprint.sla,
    queue: blueprint.defaults.queue ?? DEFAULT_QUEUE,
    notifiers: notifierNames(blueprint),
    tasks: Array.from(tasks.values(), (task) => taskSpec(blueprint, task, locate)),
    groups: groups.map(({ id, within, site }) => ({ id, parent: within.at(-1)?.id, source: locate?.(site.stack) })),
  };
}

function taskSpec({ timezone }: Blueprint, task: BuiltTask, locate?: Locate): TaskSpec {
  const { id, site, operation, map } = task;
  blaming(site, `Task "${id}"`, () => operation?.verify?.((text) => parseSpan(text, timezone)));
  return {
    id,
    kind: operation?.kind ?? (map ? "mapGroup" : "empty"),
    color: operation?.color,
    description: task.description,
    group: task.within.at(-1)?.id,
    source: locate?.(site.stack),
    work: workOf(task),
    upstream: task.upstream,
    triggerRule: task.triggerRule,
    ...policySpec(task.policy),
    outlets: task.outlets,
    triggers: operation?.triggers,
    teardownOf: task.teardownOf?.id,
    map: map && { concurrency: map.concurrency },
    mappedBy: task.mappedBy?.id,
    waiting: operation?.waiting,
  };
}

function workOf({ operation, map }: BuiltTask): Work {
  if (map?.result) return { type: "group", result: map.result.id };
  if (operation?.wait) return { type: "wait", wait: operation.wait };
  return { type: operation ? "code" : "none" };
}
