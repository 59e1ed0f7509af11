import type { Duration } from "@zonda/core/duration";
import type { Wait } from "@zonda/core/wait";
import { date, duration } from "../build/readers.ts";
import { targetOf } from "../build/refs.ts";
import type { Operator } from "../operator.ts";
import type { Lazy } from "../ref.ts";
import { makeOperator } from "./operation.ts";
import { waitPolicy } from "./wait-options.ts";

/** Waits for a time. A Duration counts from the end of the run's interval, so a backfill does not sleep. */
export function waitUntil(time: Lazy<Date> | Duration): Operator<void> {
  return makeOperator(waitUntil, "waitUntil", () => {
    const always = { args: time, onlyWaits: true, waiting: { ...waitPolicy({}), timeoutMs: undefined } };
    if (targetOf(time)) return { ...always, body: ({ args }) => ({ wait: until(args, "waitUntil(): the time") }) };
    if (typeof time !== "string") return { ...always, wait: until(time, "the time") };
    return { ...always, wait: { type: "afterInterval", ms: duration(time, "the time") } };
  });
}

function until(time: unknown, name: string): Wait {
  return { type: "time", at: date(time, name).toISOString() };
}
