import type { TaskState } from "@zonda/core/states";
import type { Api, CallOptions } from "./api.ts";
import { dateText, refuseUnknown } from "./arguments.ts";

export interface ClearOptions extends CallOptions {
  /** One run, or else those with logical dates from `start` to `end`. With none of the three, every run. */
  runId?: string;
  start?: string | Date;
  end?: string | Date;
  /** One task, or else those whose ids have a match for a regular expression. With neither, every task. */
  taskId?: string;
  taskPattern?: string;
  /** Only this element of those tasks. */
  mapIndex?: number;
  downstream?: boolean;
  onlyFailed?: boolean;
  /** Run the code that each run had, and not the latest. */
  keepVersion?: boolean;
}

/** A task that runs again, in the state that it had. A mapped task stands for all of its elements. */
export interface ClearedTask {
  dagId: string;
  runId: string;
  taskId: string;
  mapIndex: number | null;
  state: TaskState;
}

const RUNS = ["runId", "start", "end"];
const TASKS = ["taskId", "taskPattern", "mapIndex", "downstream", "onlyFailed"];

export async function clearTasks(
  api: Api,
  method: "clear" | "previewClear",
  dagId: string,
  { signal, ...options }: ClearOptions,
): Promise<ClearedTask[]> {
  refuseUnknown(method, options, [...RUNS, ...TASKS, "keepVersion", "signal"]);
  const selection = {
    __args: { ...options, dagId, start: dateText(options.start), end: dateText(options.end) },
    instances: { dagId: true, runId: true, taskId: true, mapIndex: true, state: true },
  };
  if (method === "clear") return (await api.mutate({ clear: selection }, { signal })).clear.instances;
  return (await api.query({ clearPreview: selection }, { signal })).clearPreview.instances;
}
