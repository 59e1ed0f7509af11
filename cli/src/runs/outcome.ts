import type { RunState } from "@zonda/core/states";
import { failureBlock } from "../terminal/failures.ts";
import { inColourOf, stateSymbol, tally } from "../terminal/states.ts";
import { count, inline, paint } from "../terminal/text.ts";
import { timeTaken } from "../terminal/times.ts";
import { type RunView, type TaskView, taskName } from "./view.ts";

export const FAILURES_SHOWN = 5;

const PHRASES: Record<RunState, [verb: string, beforeTime: string]> = {
  queued: ["is queued", "for"],
  running: ["has been running", "for"],
  success: ["succeeded", "in"],
  failed: ["failed", "after"],
  cancelled: ["was cancelled", "after"],
};

/** "✓ orders succeeded in 1.2s" */
export function headline(run: RunView): string {
  const [verb, beforeTime] = PHRASES[run.state];
  const time = run.startedAt ? ` ${beforeTime} ${timeTaken(run)}` : "";
  return `${stateSymbol(run.state)} ${paint("bold", inline(run.dagId))} ${inColourOf(run.state, verb)}${time}`;
}

export function summary(run: RunView, tasks: readonly TaskView[]): string {
  return `${headline(run)}  ${tally(tasks)}`.trimEnd();
}

/** Why a run failed: its own cause, and those of the first few of its `total` failed tasks. */
export function failures(run: RunView, tasks: readonly TaskView[], dagFolder: string, total?: number): string[] {
  const failed = tasks.filter(({ state }) => state === "failed");
  const blocks = failed.slice(0, FAILURES_SHOWN).map((task) => {
    const heading = `${paint("bold", taskName(task))} failed${task.attempts > 1 ? `, ${task.attempts} times` : ""}`;
    return failureBlock(heading, task.failure ?? { name: "Error", message: task.note ?? "" }, dagFolder);
  });
  const rest = (total ?? failed.length) - blocks.length;
  if (rest > 0) blocks.push(`and ${count(rest, "more failed task")}`);
  return run.failure ? [failureBlock("The run failed", run.failure, dagFolder), ...blocks] : blocks;
}

export function exitCodeOf(state: RunState): number {
  return state === "success" ? 0 : 1;
}
