import inspector from "node:inspector";
import type { Manifest } from "@zonda/core/dags";

/** Under a debugger, code may stand at a breakpoint for as long as its author likes. */
export const IS_DEBUGGED = inspector.url() !== undefined;

export function withoutTimeouts(manifest: Manifest): Manifest {
  const tasks = manifest.tasks.map((task) => ({
    ...task,
    timeoutMs: undefined,
    waiting: task.waiting && { ...task.waiting, timeoutMs: undefined },
  }));
  return { ...manifest, timeoutMs: undefined, tasks };
}
