import type { Context } from "../context.ts";
import type { Step } from "./operation.ts";

/** The time that a text such as "2026-03-04" covers. */
export interface DateSpan {
  /** Its first instant. */
  first: Date;
  /** Its last instant. */
  last: Date;
}

/** What a condition may ask about its DAG's dates. */
export interface Calendar {
  /** The DAG's time zone. */
  timezone: string;
  /** Reads a date in that zone. */
  readDate(this: void, text: string): Promise<DateSpan>;
  /** Whether the schedule has completed no interval that ends later than this. */
  isLatestInterval(this: void, end: Date): Promise<boolean>;
}

export type Condition<A> = (args: A, ctx: Context, calendar: Calendar) => boolean | Promise<boolean>;

export function conditionStep(holds: (...given: Parameters<Condition<unknown>>) => unknown): Step {
  return async ({ args, ctx, dag }) => ({
    // The modules that read dates are slow to load, and most conditions need neither.
    output: await holds(args, ctx, {
      timezone: dag.timezone,
      readDate: async (text) => (await import("@zonda/core/dates")).parseSpan(text, dag.timezone),
      isLatestInterval: async (end) => (await import("../schedule.ts")).isLatestInterval(dag, end, new Date()),
    }),
  });
}
