import type { Manifest, TaskSpec } from "@zonda/core/dags";
import { LIMITS } from "@zonda/core/limits";
import type { ClaimedExecution, RunnerServices } from "@zonda/core/runs";
import { formatDuration } from "@zonda/core/time";
import type { Encoded } from "@zonda/core/values";
import type { AirflowPython, Json, JsonObject, PythonCallOptions, PythonResult } from "../python/index.ts";

/** One execution that is Python's to carry out. */
export interface PythonTaskCall extends Pick<PythonCallOptions, "signal" | "onText" | "onSent"> {
  python: AirflowPython;
  /** The real path of the Python folder. */
  folder: string;
  /** The DAG that has a task with the execution's id. It has no file if `input`, which Python is given too, has an operator. */
  target: { file?: string; dagId: string; input?: JsonObject };
  execution: ClaimedExecution;
  manifest: Manifest;
  services: RunnerServices;
  pushXcom(this: void, key: string, data: Encoded): void;
}

/** Gives undefined for a message that is not its own. */
export type Answerer = (message: JsonObject) => Promise<Json | undefined> | undefined;

export function specOf({ manifest, execution }: Pick<PythonTaskCall, "manifest" | "execution">): TaskSpec | undefined {
  return manifest.tasks.find(({ id }) => id === execution.taskId);
}

/** Parses the DAG's file, and calls a module of zonda_airflow/calls/. */
export function callPython(
  call: PythonTaskCall,
  name: string,
  input: Json,
  answer: PythonCallOptions["answer"],
): Promise<PythonResult> {
  const { python, folder, target, execution, signal, onText, onSent } = call;
  const parsingContext = { dagId: target.dagId, taskId: name === "task" ? execution.taskId : undefined };
  const graceMs = name === "task" ? LIMITS.onKillMs : undefined;
  const options = { signal, onText, onSent, answer, graceMs, timeLimit: timeLimitOf(call, name) };
  return python.call({ name, folder, file: target.file, parsingContext, input }, options);
}

/** Airflow times a task out itself, and counts neither the parse nor the callbacks. This is for code that ignores it. */
function timeLimitOf(call: PythonTaskCall, name: string): PythonCallOptions["timeLimit"] {
  const ms = name === "task" ? specOf(call)?.timeoutMs : LIMITS.sideCallMs;
  if (ms === undefined) return undefined;
  return { ms: name === "task" ? ms + LIMITS.sideCallMs : ms, message: `It timed out after ${formatDuration(ms)}.` };
}
