import { DEFAULT_QUEUE, type TaskSpec } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { recordOf, scalarText } from "../operators/arguments.ts";
import type { Operation } from "../operators/operation.ts";
import type { TaskPolicy } from "../policy.ts";
import { notifier, notifierNames } from "./notifiers.ts";
import {
  atLeast,
  boolean,
  duration,
  identifier,
  integer,
  oneOf,
  options,
  positiveDuration,
  type Reader,
  string,
} from "./readers.ts";

/** More than anyone means by a count of retries, runs or tasks, and less than the database can hold. */
export const MAX_COUNT = 1_000_000;

const growth = atLeast(1);

const backoff: Reader<TaskSpec["backoff"]> = (value, name) => {
  const { factor, max } = options({ factor: growth, max: duration })(value, name);
  return { factor: growth(factor, `${name}.factor`), maxMs: max };
};

const amounts = recordOf(scalarText);

export const POLICY_READERS = {
  owner: string,
  retries: integer(0, MAX_COUNT),
  retryDelay: duration,
  backoff,
  timeout: positiveDuration,
  sla: positiveDuration,
  pool: identifier,
  poolSlots: integer(1, MAX_COUNT),
  queue: identifier,
  priority: integer(-LIMITS.priority, LIMITS.priority),
  maxActive: integer(1, MAX_COUNT),
  dependsOnPast: boolean,
  waitForDownstream: boolean,
  ignoreFirstDependsOnPast: boolean,
  allowFailure: boolean,
  isolation: oneOf(["reuse", "fresh"]),
  pod: options({ image: string, resources: options({ requests: amounts, limits: amounts }) }),
  onSuccess: notifier,
  onFailure: notifier,
  onRetry: notifier,
} satisfies Record<keyof TaskPolicy, Reader<unknown>>;

/** A TaskPolicy that has been checked, with its durations in milliseconds. */
export type Policy = { [K in keyof typeof POLICY_READERS]?: ReturnType<(typeof POLICY_READERS)[K]> } & Pick<
  TaskSpec,
  "poolsChecks"
>;

/** A task's own policy over the DAG's defaults. */
export function policyOf(defaults: Policy, own: Policy, operation: Operation | undefined): Policy {
  const policy = { ...defaults, ...own };
  if (own.poolSlots !== undefined && policy.pool === undefined) throw invalid("poolSlots needs a pool.");
  // A pool in the defaults is for the DAG's work, and its waits must not be held up behind that unless they ask.
  const poolsChecks = operation?.polls && (own.pool !== undefined || own.poolSlots !== undefined) ? true : undefined;
  if (!operation?.onlyWaits) return { ...policy, poolsChecks };
  const unusable = operation.polls ? (["maxActive"] as const) : (["pool", "poolSlots", "maxActive"] as const);
  const limit = unusable.find((name) => own[name] !== undefined);
  if (limit) {
    const advice = operation.polls ? " To limit its checks, give it a pool." : "";
    throw invalid(
      `${operation.kind}() only waits, and a wait holds no slot, so ${limit} would limit nothing.${advice}`,
    );
  }
  return { ...policy, pool: poolsChecks && policy.pool, poolsChecks, maxActive: undefined };
}

type PolicySpec = Omit<TaskSpec, "id" | "kind" | "work" | "upstream" | "triggerRule">;

export function policySpec(policy: Policy): PolicySpec {
  return {
    owner: policy.owner,
    retries: policy.retries ?? 0,
    retryDelayMs: policy.retryDelay ?? 30_000,
    backoff: policy.backoff,
    timeoutMs: policy.timeout,
    queue: policy.queue ?? DEFAULT_QUEUE,
    priority: policy.priority ?? 0,
    isolation: policy.isolation ?? "reuse",
    pod: policy.pod,
    slaMs: policy.sla,
    pool: policy.pool === undefined ? undefined : { name: policy.pool, slots: policy.poolSlots ?? 1 },
    poolsChecks: policy.poolsChecks,
    maxActive: policy.maxActive,
    dependsOnPast: policy.waitForDownstream || policy.dependsOnPast,
    waitForDownstream: policy.waitForDownstream,
    ignoreFirstDependsOnPast: policy.ignoreFirstDependsOnPast,
    allowFailure: policy.allowFailure,
    notifiers: notifierNames(policy),
  };
}
