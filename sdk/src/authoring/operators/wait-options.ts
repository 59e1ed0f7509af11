import type { WaitPolicy } from "@zonda/core/dags";
import type { Duration } from "@zonda/core/time";
import { oneOf, options, positiveDuration, type Reader } from "../build/readers.ts";

/** How often a wait checks, and when it gives up. */
export interface WaitOptions {
  /** The pause between checks. Default "60s", and "5s" for a file. */
  every?: Duration;
  /** Counts from the first check, through any retries, and is not retried. Default "7d". */
  timeout?: Duration;
  /** Default "fail". */
  onTimeout?: "fail" | "skip";
}

/** What a check's result is once it is ready. */
export type Ready<T> = Exclude<T, false | null | undefined>;

const WEEK_MS = 7 * 86_400_000;

const readWaitOptions = options({
  every: positiveDuration,
  timeout: positiveDuration,
  onTimeout: oneOf(["fail", "skip"]),
} satisfies Record<keyof WaitOptions, Reader<unknown>>);

export function waitPolicy(waitOptions?: unknown): WaitPolicy {
  const { every = 60_000, timeout = WEEK_MS, onTimeout = "fail" } = readWaitOptions(waitOptions ?? {}, "options");
  return { everyMs: every, timeoutMs: timeout, onTimeout };
}
