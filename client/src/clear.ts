import type { TaskState } from "@zonda/core/runs";
import type { Api, CallOptions } from "./api.ts";
import { dateText, refuseUnknown } from "./arguments.ts";

/** Which tasks of which runs to run again. */
export interface ClearOptions extends CallOptions {
  /** One run, or else those with logical dates from `start` to `end`. With none of the three, every run. */
  runId?: string;
  /** The first logical date, included. */
  start?: string | Date;
  /** The last logical date, included. */
  end?: string | Date;
  /** One task, or else those whose ids have a match for a regular expression. With neither, every task. */
  taskId?: string;
  /** A regular expression, which may match anywhere in a task's id. */
  taskPattern?: string;
  /** Only this element of those tasks. */
  mapIndex?: number;
  /** Also everything above those tasks. */
  upstream?: boolean;
  /** Also everything below those tasks. */
  downstream?: boolean;
  /** Of those, only what is `failed`, `upstream_failed` or `cancelled`, and what went on from it. */
  onlyFailed?: boolean;
  /** Run the code that each run had, and not the latest. */
  keepVersion?: boolean;
  /** Hears what the list of tasks does not show, such as what is left as it is. */
  onNote?(this: void, note: string): void;
}

/** A task that runs again, in the state that it had. A mapped task stands for all of its elements. */
export interface ClearedTask {
  /** The id of its DAG. */
  dagId: string;
  /** The id of its run. */
  runId: string;
  /** With the ids of its groups in front: `group.task`. */
  taskId: string;
  /** Which element, or null for the whole task. */
  mapIndex: number | null;
  /** Its state before it was cleared. */
  state: TaskState;
  /** How many tasks it stands for: one or, for a whole map or mapped group, all that are inside it. */
  taskCount: number;
  /** How many of those were `failed`, `upstream_failed` or `cancelled`. */
  failedCount: number;
}

const RUNS = ["runId", "start", "end"];
const TASKS = ["taskId", "taskPattern", "mapIndex", "upstream", "downstream", "onlyFailed"];

export async function clearTasks(
  api: Api,
  method: "clear" | "previewClear",
  dagId: string,
  { signal, onNote, ...options }: ClearOptions,
): Promise<ClearedTask[]> {
  refuseUnknown(method, options, [...RUNS, ...TASKS, "keepVersion", "onNote", "signal"]);
  const selection = {
    __args: { ...options, dagId, start: dateText(options.start), end: dateText(options.end) },
    instances: {
      dagId: true,
      runId: true,
      taskId: true,
      mapIndex: true,
      state: true,
      taskCount: true,
      failedCount: true,
    },
    notes: true,
  };
  const { instances, notes } =
    method === "clear"
      ? (await api.mutate({ clear: selection }, { signal })).clear
      : (await api.query({ clearPreview: selection }, { signal })).clearPreview;
  for (const note of notes) onNote?.(note);
  return instances;
}
