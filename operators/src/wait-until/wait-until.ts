import type { Duration, Lazy, Operator } from "@zonda/sdk/index";
import { date, duration, makeOperator, targetOf, type Wait, waitPolicy } from "@zonda/sdk/operator-kit";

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
