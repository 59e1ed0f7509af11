import { TASK_STATES, type TaskState } from "@zonda/core/runs";
import { count, paint, type Style } from "./text.ts";

const BAR_WIDTH = 20;

export type StateCounts = Partial<Record<TaskState, number>>;

const LOOKS: Record<TaskState, [symbol: string, style: Style]> = {
  pending: ["·", "dim"],
  scheduled: ["○", "dim"],
  queued: ["○", "dim"],
  running: ["●", "cyan"],
  waiting: ["◌", "blue"],
  up_for_retry: ["↻", "yellow"],
  success: ["✓", "green"],
  failed: ["✗", "red"],
  cancelled: ["■", "yellow"],
  skipped: ["–", "magenta"],
  upstream_failed: ["✗", "yellow"],
};

export function stateSymbol(state: TaskState): string {
  return inColourOf(state, LOOKS[state][0]);
}

export function stateLabel(state: TaskState): string {
  return `${stateSymbol(state)} ${inColourOf(state)}`;
}

export function inColourOf(state: TaskState, text: string = state): string {
  return paint(LOOKS[state][1], text);
}

/** "1 failed, 1,997 success, 2 running": the furthest along first, since a narrow terminal cuts off the end. */
export function describeCounts(counts: StateCounts): string {
  const states = new Set<TaskState>(["failed", "success", ...TASK_STATES.toReversed()]);
  return [...states]
    .flatMap((state) => (counts[state] ? inColourOf(state, `${count(counts[state])} ${state}`) : []))
    .join(", ");
}

export function progressBar(done: number, total: number): string {
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(1, total));
  return paint("cyan", "━".repeat(filled)) + paint("dim", "─".repeat(BAR_WIDTH - filled));
}
