import { isDeepStrictEqual } from "node:util";
import { DEFAULT_QUEUE, type Manifest, type TaskSpec } from "@zonda/core/dags";
import { formatDuration } from "@zonda/core/time";
import type { DagFacts, TaskFacts } from "../manifest/facts.ts";
import { Code, fieldsOf } from "./code.ts";
import { dateText, instantText } from "./schedule-options.ts";

export const CALLBACKS = new Code("pythonCallbacks()");

/** What a task has when nothing says otherwise, where that can be written. */
const UNSET: Record<string, unknown> = {
  retries: 0,
  retryDelay: "30s",
  queue: DEFAULT_QUEUE,
  priority: 0,
  dependsOnPast: false,
  waitForDownstream: false,
  ignoreFirstDependsOnPast: false,
};

/** Airflow gives every task a priority, from its place in the graph. It is worth a line on each only where it was meant. */
export function keepsPriorities({ tasks }: DagFacts, { tasks: specs }: Manifest): boolean {
  const isWeighted = ({ weight, weightRule }: TaskFacts): boolean => weight !== 1 || !/downstream/i.test(weightRule);
  return tasks.some(isWeighted) || specs.some(({ pool }) => pool);
}

/** The options of a DAG's tasks, with what most of them share taken out as its `defaults`. */
export class TaskOptions {
  readonly defaults: Record<string, unknown> = {};
  readonly #policies = new Map<string, Record<string, unknown>>();
  readonly #timezone: string;

  constructor(manifest: Manifest, facts: DagFacts) {
    this.#timezone = manifest.timezone;
    const hasPriority = keepsPriorities(facts, manifest);
    for (const spec of manifest.tasks) {
      if (spec.work.type !== "group") this.#policies.set(spec.id, policyOf(spec, hasPriority));
    }
    const policies = [...this.#policies.values()];
    for (const name of Object.keys(policies[0] ?? {})) {
      const values = policies.map((policy) => policy[name]);
      // A pause is of no account where there is no retry. Any other default would reach the tasks that lack the option.
      const given = values.filter((value) => value !== undefined);
      if (name !== "retryDelay" && given.length < values.length) continue;
      // The DAG's own calls go to the queue of its defaults.
      const usual = name === "queue" ? manifest.queue : mostCommon(given);
      if (usual !== UNSET[name] && (name !== "poolSlots" || this.defaults["pool"])) this.defaults[name] = usual;
    }
  }

  of(spec: TaskSpec): object {
    const { triggerRule, role, failsRun, dates, outlets, displayName, docs } = spec;
    const own = fieldsOf(this.#policies.get(spec.id) ?? {}).filter(
      ([name, value]) => !isDeepStrictEqual(value, this.defaults[name] ?? UNSET[name]),
    );
    return {
      triggerRule: triggerRule === "all_success" || role === "teardown" ? undefined : triggerRule,
      role,
      failsRun,
      ...Object.fromEntries(own),
      dates: dates && {
        start: dates.start && dateText(dates.start, this.#timezone),
        end: dates.end && instantText(dates.end),
      },
      outlets: outlets?.map((uri) => new Code("asset", uri)),
      displayName,
      docs,
    };
  }
}

function policyOf(spec: TaskSpec, hasPriority: boolean): Record<string, unknown> {
  const { retries, backoff, pool, notifiers = [] } = spec;
  const duration = (ms: number | undefined): string | undefined => (ms === undefined ? ms : formatDuration(ms));
  return {
    owner: spec.owner,
    retries,
    retryDelay: retries > 0 ? duration(spec.retryDelayMs) : undefined,
    backoff: backoff && { factor: backoff.factor, max: duration(backoff.maxMs) },
    timeout: duration(spec.timeoutMs),
    pool: pool?.name,
    poolSlots: pool && pool.slots > 1 ? pool.slots : undefined,
    queue: spec.queue,
    priority: hasPriority ? spec.priority : 0,
    maxActive: spec.maxActive,
    dependsOnPast: spec.dependsOnPast ?? false,
    waitForDownstream: spec.waitForDownstream ?? false,
    ignoreFirstDependsOnPast: spec.ignoreFirstDependsOnPast ?? false,
    onSuccess: notifiers.includes("onSuccess") ? CALLBACKS : undefined,
    onFailure: notifiers.includes("onFailure") ? CALLBACKS : undefined,
    onRetry: notifiers.includes("onRetry") ? CALLBACKS : undefined,
  };
}

/** Nothing unless two share it. */
function mostCommon(values: unknown[]): unknown {
  const counts = new Map<string, number>();
  let [best, most] = [undefined as unknown, 1];
  for (const value of values) {
    const count = (counts.get(JSON.stringify(value)) ?? 0) + 1;
    counts.set(JSON.stringify(value), count);
    if (count > most) [best, most] = [value, count];
  }
  return best;
}
