import type { Duration } from "@zonda/core/time/duration";
import type { Wait } from "@zonda/core/dags/wait";
import { date, duration } from "@zonda/sdk/authoring/build/readers";
import { targetOf } from "@zonda/sdk/authoring/build/refs";
import type { Operator } from "@zonda/sdk/authoring/operator";
import type { Lazy } from "@zonda/sdk/authoring/ref";
import { makeOperator } from "@zonda/sdk/authoring/operators/operation";
import { waitPolicy } from "@zonda/sdk/authoring/operators/wait-options";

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
