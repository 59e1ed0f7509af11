import { toJson } from "@zonda/core/codec";
import { instanceName, UNMAPPED } from "@zonda/core/execution";
import type { Failure } from "@zonda/core/failure";
import type { RunState, TaskState } from "@zonda/core/states";
import type { RunResult } from "@zonda/sdk/client";
import { inline } from "../terminal/text.ts";

export interface RunName {
  dagId: string;
  runId: string;
}

/** What the terminal shows of a run, whether it is on a server or in this process. */
export interface RunView extends RunName {
  state: RunState;
  startedAt: Date | null;
  endedAt: Date | null;
  /** Why it failed, if no task is the reason. */
  failure: Failure | null;
}

export interface TaskView {
  taskId: string;
  mapIndex: number | null;
  /** Of its task in the DAG. */
  position: number;
  state: TaskState;
  attempts: number;
  startedAt: Date | null;
  endedAt: Date | null;
  note: string | null;
  failure: Failure | null;
  progress?: { done: number; total: number } | null;
  output: unknown;
}

export function taskName({ taskId, mapIndex }: Pick<TaskView, "taskId" | "mapIndex">): string {
  return inline(instanceName({ taskId, mapIndex: mapIndex ?? UNMAPPED }));
}

/** What `--json` prints. */
export function runResult({ dagId, runId, state, tasks }: RunResult): RunResult {
  return {
    dagId,
    runId,
    state,
    tasks: tasks.map(({ taskId, mapIndex, state, attempts, output }) => ({
      taskId,
      mapIndex,
      state,
      attempts,
      output: toJson(output),
    })),
  };
}
