import type { Duration, Lazy, Operator } from "@zonda/sdk";
import { isRef, makeOperator, read } from "@zonda/sdk/operator-kit";

/** Waits for a time. A Duration counts from the end of the run's interval, so a backfill does not sleep. */
export function waitUntil(time: Lazy<Date> | Duration): Operator<void> {
  return makeOperator(waitUntil, "waitUntil", () => {
    const whenKnown = (args: unknown): Date => read.date(args, "waitUntil(): the time");
    const at = isRef(time) ? whenKnown : typeof time === "string" ? time : read.date(time, "the time");
    return { args: time, waitFor: { type: "time", at } };
  });
}
