import { defineOperator, type Lazy, type Operator, type WaitOptions } from "@zonda/sdk";
import { checkJob, killJob, submitJob } from "./job.ts";
import type { SparkOptions, SparkResult } from "./options.ts";

export type { SparkOptions, SparkResult } from "./options.ts";

/**
 * Runs an application with spark-submit. In cluster mode the task then waits for the driver, and holds no slot.
 *
 * @example
 * d.task("crunch", sparkSubmit({ connection: "spark", application: "/jobs/crunch.py", args: ["--day", d.run.ds] }));
 */
export const sparkSubmit: (options: Lazy<SparkOptions>, wait?: WaitOptions) => Operator<SparkResult> = defineOperator({
  kind: "spark",
  color: "#e25a1c",
  start: submitJob,
  check: checkJob,
  cancel: killJob,
});
