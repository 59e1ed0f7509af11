import { LIMITS } from "@zonda/core/limits";
import { DEFAULT_QUEUE, type TaskSpec } from "@zonda/core/manifest";
import type { TaskPolicy } from "../policy.ts";
import { duration, identifier, integer, oneOf, options, type Reader, wrong } from "./readers.ts";

/** More than anyone means by a count of retries, runs or tasks, and less than the database can hold. */
export const MAX_COUNT = 1_000_000;

const timeout: Reader<number> = (value, name) => {
  const ms = duration(value, name);
  if (ms === 0) throw wrong(name, "longer than zero", value, " Leave it out for no time-out.");
  return ms;
};

const growth: Reader<number> = (value, name) => {
  if (typeof value === "number" && Number.isFinite(value) && value >= 1) return value;
  throw wrong(name, "a number of at least 1", value);
};

const backoff: Reader<TaskSpec["backoff"]> = (value, name) => {
  const { factor, max } = options({ factor: growth, max: duration })(value, name);
  return { factor: growth(factor, `${name}.factor`), maxMs: max };
};

export const POLICY_READERS = {
  retries: integer(0, MAX_COUNT),
  retryDelay: duration,
  backoff,
  timeout,
  queue: identifier,
  priority: integer(-LIMITS.priority, LIMITS.priority),
  isolation: oneOf(["reuse", "fresh"]),
} satisfies Record<keyof TaskPolicy, Reader<unknown>>;

/** A TaskPolicy that has been checked, with its durations in milliseconds. */
export type Policy = { [K in keyof typeof POLICY_READERS]?: ReturnType<(typeof POLICY_READERS)[K]> };

type PolicySpec = Pick<
  TaskSpec,
  "retries" | "retryDelayMs" | "backoff" | "timeoutMs" | "queue" | "priority" | "isolation"
>;

export function policySpec(policy: Policy): PolicySpec {
  return {
    retries: policy.retries ?? 0,
    retryDelayMs: policy.retryDelay ?? 30_000,
    backoff: policy.backoff,
    timeoutMs: policy.timeout,
    queue: policy.queue ?? DEFAULT_QUEUE,
    priority: policy.priority ?? 0,
    isolation: policy.isolation ?? "reuse",
  };
}
