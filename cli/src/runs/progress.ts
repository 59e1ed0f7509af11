import { isFinished, TASK_STATES, type TaskState } from "@zonda/core/runs";
import type { Screen } from "../terminal/screen.ts";
import { progressBar, describeCounts } from "../terminal/states.ts";
import { count, indent, truncate } from "../terminal/text.ts";
import { elapsed } from "../terminal/times.ts";
import { failures, summary } from "./outcome.ts";
import { TaskRows } from "./task-rows.ts";
import { taskRow, taskTable } from "./task-table.ts";
import { countStates, type RunView, type TaskName, type TaskView } from "./view.ts";

const LIVE_ROWS = 16;
const FINAL_ROWS = 40;

/** Shows a run as it goes: redrawn in place on a terminal, and elsewhere as a line for each task that ends or waits. */
export class Progress implements Disposable {
  readonly #screen: Screen;
  readonly #rows = new TaskRows();
  /** For a pipe: the tasks that may have changed, and what was last seen of each. */
  readonly #changed = new Set<string>();
  readonly #seen = new Map<string, string>();
  readonly #began = Date.now();
  #live: Disposable | undefined;

  constructor(screen: Screen) {
    this.#screen = screen;
    if (screen.isTerminal) this.#live = screen.keepLive(() => this.#draw());
  }

  /** One for each task, however many elements it has. */
  get tasks(): TaskView[] {
    return this.#rows.all;
  }

  /** While `moreFollow`, a mapped task's counts are not yet fit to print. */
  update(tasks: Iterable<TaskView>, { moreFollow = false } = {}): void {
    for (const task of tasks) {
      this.#rows.put(task);
      this.#changed.add(task.taskId);
    }
    if (!this.#screen.isTerminal && !moreFollow) this.#printChanges();
  }

  advance({ taskId, mapIndex }: TaskName, progress: TaskView["progress"]): void {
    const task = mapIndex === null ? this.#rows.get(taskId) : undefined;
    if (task) this.#rows.put({ ...task, progress });
  }

  forget(tasks: readonly TaskName[]): void {
    for (const task of tasks) this.#rows.forget(task);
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

  #printChanges(): void {
    for (const task of [...this.#changed].flatMap((taskId) => this.#rows.get(taskId) ?? [])) {
      const { taskId, state, attempts, elements } = task;
      const hasChanged = this.#seen.get(taskId) !== `${state} ${attempts}`;
      this.#seen.set(taskId, `${state} ${attempts}`);
      const isWorthALine = isFinished(state) || (!elements && (state === "up_for_retry" || state === "waiting"));
      if (hasChanged && isWorthALine) this.#screen.print(taskRow(task).filter(Boolean).join("  "));
    }
    this.#changed.clear();
  }

  #draw(): string {
    const { tasks } = this;
    const { width, height } = this.#screen;
    const counts = countStates(tasks);
    const sum = (states: readonly TaskState[]): number => states.reduce((all, state) => all + (counts[state] ?? 0), 0);
    const [done, total] = [sum(TASK_STATES.filter(isFinished)), sum(TASK_STATES)];
    const status = `${progressBar(done, total)}  ${count(done)}/${count(total)}  ${elapsed(Date.now() - this.#began)}  ${describeCounts(counts)}`;
    const rows = taskTable(tasks, { most: Math.max(1, Math.min(LIVE_ROWS, height - 4)), width: width - 2 });
    // The status comes first, so that it stays still while the rows under it come and go.
    return `\n${indent(`${status}\n${rows}`)}`.replace(/^.+$/gm, (line) => truncate(line, width));
  }
}
