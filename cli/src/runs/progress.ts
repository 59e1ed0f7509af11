import { isFinished } from "@zonda/core/states";
import type { Screen } from "../terminal/screen.ts";
import { tally } from "../terminal/states.ts";
import { count, indent, paint, truncate } from "../terminal/text.ts";
import { elapsed } from "../terminal/times.ts";
import { failures, summary } from "./outcome.ts";
import { taskRow, taskTable } from "./task-table.ts";
import { type RunView, type TaskView, taskName } from "./view.ts";

const BAR_WIDTH = 20;
const LIVE_ROWS = 16;
export const FINAL_ROWS = 40;

/** Shows a run as it goes: redrawn in place on a terminal, and elsewhere as a line for each task that ends or waits. */
export class Progress implements Disposable {
  readonly #screen: Screen;
  readonly #tasks = new Map<string, TaskView>();
  readonly #began = Date.now();
  #live: Disposable | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
    if (screen.isTerminal) this.#live = screen.keepLive(() => this.#draw());
  }

  get tasks(): TaskView[] {
    return [...this.#tasks.values()].sort((a, b) => a.position - b.position || (a.mapIndex ?? -1) - (b.mapIndex ?? -1));
  }

  update(tasks: Iterable<TaskView>): void {
    for (const task of tasks) {
      const name = taskName(task);
      const before = this.#tasks.get(name);
      this.#tasks.set(name, task);
      const isNews = before?.state !== task.state || before.attempts !== task.attempts;
      const isWorthALine = isFinished(task.state) || task.state === "up_for_retry" || task.state === "waiting";
      if (!this.#screen.isTerminal && isNews && isWorthALine)
        this.#screen.print(taskRow(task).filter(Boolean).join("  "));
    }
  }

  advance(name: string, progress: TaskView["progress"]): void {
    const task = this.#tasks.get(name);
    if (task) this.#tasks.set(name, { ...task, progress });
  }

  forget(tasks: readonly Pick<TaskView, "taskId" | "mapIndex">[]): void {
    for (const task of tasks) this.#tasks.delete(taskName(task));
  }

  end(run: RunView, tasks: readonly TaskView[], dagFolder: string): void {
    this[Symbol.dispose]();
    const { isTerminal, width } = this.#screen;
    const rows = isTerminal ? indent(taskTable(tasks, { most: FINAL_ROWS, width: width - 2 })) : "";
    const parts = [rows, ...failures(run, tasks, dagFolder), summary(run, tasks)];
    this.#screen.print(`\n${parts.filter(Boolean).join("\n\n")}`);
  }

  [Symbol.dispose](): void {
    this.#live?.[Symbol.dispose]();
    this.#live = undefined;
  }

  #draw(): string {
    const { tasks } = this;
    const { width, height } = this.#screen;
    const done = tasks.filter(({ state }) => isFinished(state)).length;
    const filled = Math.floor((BAR_WIDTH * done) / Math.max(1, tasks.length));
    const bar = paint("cyan", "━".repeat(filled)) + paint("dim", "─".repeat(BAR_WIDTH - filled));
    const status = `${bar}  ${count(done)}/${count(tasks.length)}  ${elapsed(Date.now() - this.#began)}  ${tally(tasks)}`;
    const rows = taskTable(tasks, { most: Math.max(1, Math.min(LIVE_ROWS, height - 4)), width: width - 2 });
    // The status comes first, so that it stays still while the rows under it come and go.
    return `\n${indent(`${status}\n${rows}`)}`.replace(/^.+$/gm, (line) => truncate(line, width));
  }
}
