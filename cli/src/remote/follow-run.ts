import { isFinished, type RunState } from "@zonda/core/states";
import type { Client, RunHandle } from "@zonda/sdk/client";
import { FINAL_ROWS, Progress } from "../runs/progress.ts";
import { type TaskView, taskName } from "../runs/view.ts";
import type { Screen } from "../terminal/screen.ts";
import { RUN, runView, TASK, taskView } from "./views.ts";

const UPDATE = {
  run: RUN,
  taskInstances: TASK,
  removed: { taskId: true, mapIndex: true },
  progress: { taskId: true, mapIndex: true, done: true, total: true },
} as const;

/** Shows a run on a server until it ends, and gives the state that it ended in. */
export async function followRun(
  client: Client,
  handle: RunHandle,
  { screen, dagFolder }: { screen: Screen; dagFolder: string },
): Promise<RunState> {
  using progress = new Progress(screen);
  const __args = { dagId: handle.dagId, runId: handle.runId };
  for await (const { runUpdates: update } of client.subscribe({ runUpdates: { __args, ...UPDATE } })) {
    progress.forget(update.removed);
    progress.update(update.taskInstances.map(taskView));
    for (const attempt of update.progress) progress.advance(taskName(attempt), attempt);
    if (!update.run || !isFinished(update.run.state)) continue;
    const tasks = screen.isTerminal ? await withOutputs(handle, progress.tasks) : progress.tasks;
    progress.end(runView(update.run), tasks, dagFolder);
    return update.run.state;
  }
  throw new Error("The server stopped telling of the run before it had ended.");
}

/** Outputs may be large, so those of a large run are not fetched only to be glimpsed. */
export async function withOutputs(handle: RunHandle, tasks: readonly TaskView[]): Promise<readonly TaskView[]> {
  if (tasks.length > FINAL_ROWS) return tasks;
  const outputs = new Map((await handle.result()).tasks.map((task) => [taskName(task), task.output]));
  return tasks.map((task) => ({ ...task, output: outputs.get(taskName(task)) }));
}
