import { HOOK_NAMES, instanceName, UNMAPPED } from "./execution.ts";

/** As the API gives it. */
interface ShownHookFailure {
  hook: string;
  taskId: string | null;
  mapIndex: number | null;
  tries: number;
  retryAt: string | null;
}

/** "The onFailure notifier of load[3] failed 2 times, and will be tried again" */
export function hookFailureHeading({ hook, taskId, mapIndex, tries, retryAt }: ShownHookFailure): string {
  const owner = taskId === null ? "" : ` of ${instanceName({ taskId, mapIndex: mapIndex ?? UNMAPPED })}`;
  const times = tries > 1 ? ` ${tries} times` : "";
  return `The ${HOOK_NAMES[hook] ?? hook}${owner} failed${times}, and ${retryAt ? "will be tried again" : "was given up"}`;
}
