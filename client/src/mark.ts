import type { TaskState } from "@zonda/core/runs";
import type { Api, CallOptions } from "./api.ts";
import { refuseUnknown } from "./arguments.ts";

/** What to mark. With no task, the run. */
export interface MarkPreviewOptions extends CallOptions {
  /** The task's id. */
  taskId?: string;
  /** Which element of a map. */
  mapIndex?: number;
}

/** A task that a mark changes. */
export interface MarkedTask {
  /** With the ids of its groups in front: `group.task`. */
  taskId: string;
  /** Which element, or null for the whole task. */
  mapIndex: number | null;
  /** Its state before the mark. */
  state: TaskState;
  /** The state that it ends in, or null if it is to run again. */
  becomes: TaskState | null;
  /** How many tasks it stands for: one or, for a whole map, all that are inside it. */
  taskCount: number;
}

export async function previewMark(
  api: Api,
  run: { dagId: string; runId: string },
  state: "success" | "failed" | "skipped",
  { signal, ...task }: MarkPreviewOptions,
): Promise<MarkedTask[]> {
  refuseUnknown("previewMark", task, ["taskId", "mapIndex", "signal"]);
  const instances = { taskId: true, mapIndex: true, state: true, becomes: true, taskCount: true };
  const { markPreview } = await api.query(
    { markPreview: { __args: { ...run, ...task, state }, instances } },
    { signal },
  );
  return markPreview.instances;
}
