import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import type { AskedRetry } from "@zonda/core/runs";
import { DAY_MS } from "@zonda/core/time";
import { date, duration } from "../authoring/build/readers.ts";

/** Wraps the failure of a step that asked for its next attempt. */
export class RetryAsked extends Error {
  readonly retry: AskedRetry;

  constructor(cause: unknown, retry: AskedRetry) {
    super("It asked to be tried again.", { cause });
    this.retry = retry;
  }
}

export function readRetryTime(when: unknown): AskedRetry {
  const name = "retryAt(): the time";
  const retry: AskedRetry =
    typeof when === "object" ? { at: date(when, name).getTime() } : { afterMs: duration(when, name) };
  if (("at" in retry ? retry.at - Date.now() : retry.afterMs) > LIMITS.retryAtMs) {
    throw invalid(`${name} is further ahead than the limit of ${LIMITS.retryAtMs / DAY_MS} days.`);
  }
  return retry;
}
