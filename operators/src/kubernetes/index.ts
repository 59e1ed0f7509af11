import type { Lazy, Operator, WaitOptions } from "@zonda/sdk";
import { makeOperator, read } from "@zonda/sdk/operator-kit";
import { checkPod } from "./check.ts";
import { cancelPod, cleanUpPod, type Handle, startPod } from "./job.ts";
import { checkAtLoad, type PodOptions } from "./options.ts";

export type { PodOptions, PodResources } from "./options.ts";

/**
 * Runs an image to its end in a pod, and removes the pod. The task holds no slot meanwhile. `T` is the type of the JSON
 * in the `output` file.
 *
 * @example
 * d.task("score", pod({ image: "acme/score:3", args: ["--day", d.run.ds] }, { timeout: "2h" }));
 */
export function pod<T = unknown>(options: Lazy<PodOptions>, wait: WaitOptions = {}): Operator<T> {
  return makeOperator<T, unknown, Handle>(pod, "pod", () => ({
    color: "#326ce5",
    args: checkAtLoad(options),
    start: startPod,
    check: checkPod<T>,
    cancel: cancelPod,
    cleanUp: cleanUpPod,
    copiesLog: true,
    waitOptions: { ...read.plainObject(wait, "options"), every: wait.every ?? "5s" },
  }));
}
