import { readFile } from "node:fs/promises";
import { Refusal } from "@zonda/core/errors";
import type { Engine } from "@zonda/engine";
import type { RunnerHosts } from "@zonda/runner/pool";
import type { Settings } from "../settings/settings.ts";

/** Gives nothing, and loads nothing, unless a queue that the worker may serve has its tasks run in pods. */
export async function startTaskPods(
  { podQueues = [], podImage: image, podTemplate, podNamespace: namespace }: Settings,
  { log }: Engine,
  served: readonly string[] = podQueues,
): Promise<(RunnerHosts & Disposable) | undefined> {
  if (!podQueues.some((queue) => served.includes(queue))) return undefined;
  const { TaskPods } = await import("@zonda/operators/task-pods");
  try {
    const template = podTemplate && (await readFile(podTemplate, "utf8"));
    const pods = await TaskPods.start({ image, template, namespace, warn: (message) => log.warn(message) });
    return Object.assign(pods, { queues: podQueues });
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const { message } = error.cause instanceof Error ? error.cause : error;
    throw new Refusal("INVALID", `The tasks of ZONDA_POD_QUEUES can't be given pods. ${message}`);
  }
}
