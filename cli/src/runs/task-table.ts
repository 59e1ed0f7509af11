import { inspect } from "node:util";
import type { TaskState } from "@zonda/core/states";
import { cause } from "../terminal/failures.ts";
import { inColourOf, stateSymbol } from "../terminal/states.ts";
import { table } from "../terminal/table.ts";
import { count, inline, paint, truncate } from "../terminal/text.ts";
import { timeTaken } from "../terminal/times.ts";
import { type TaskView, taskName } from "./view.ts";

const OUTPUT_WIDTH = 100;
const GLIMPSE = { breakLength: Infinity, compact: true, maxArrayLength: 10, maxStringLength: OUTPUT_WIDTH };
const BY_INTEREST: TaskState[] = ["failed", "running", "up_for_retry", "waiting", "cancelled"];

/** One row for each task or, if there are more than `most`, for those that are under way or went wrong. */
export function taskTable(tasks: readonly TaskView[], size: { most: number; width: number }): string {
  const { most, width } = size;
  const shown = tasks.length <= most ? tasks : notable(tasks).slice(0, most - 1);
  const rest = tasks.length - shown.length;
  const rows = table(shown.map(taskRow), { width });
  return rest > 0 && shown.length > 0 ? `${rows}\n${paint("dim", `  and ${count(rest)} more`)}` : rows;
}

export function taskRow(task: TaskView): string[] {
  const retried = task.attempts > 1 ? paint("yellow", `attempt ${task.attempts}`) : "";
  return [
    `${stateSymbol(task.state)} ${taskName(task)}`,
    inColourOf(task.state),
    paint("dim", timeTaken(task)),
    [retried, detail(task)].filter(Boolean).join("  "),
  ];
}

function notable(tasks: readonly TaskView[]): TaskView[] {
  return BY_INTEREST.flatMap((state) => tasks.filter((task) => task.state === state));
}

function detail({ state, failure, note, progress, output }: TaskView): string {
  if (state === "running") return progress ? `${count(progress.done)} of ${count(progress.total)}` : "";
  // The cause of a final failure follows the table, in full.
  if (state === "up_for_retry" && failure) return inline(cause(failure));
  if (state !== "success" || output == null) return paint("dim", inline(note ?? ""));
  const text = typeof output === "string" ? output : inspect(output, GLIMPSE);
  return paint("dim", truncate(inline(text.slice(0, 2 * OUTPUT_WIDTH)), OUTPUT_WIDTH));
}
