import { type InstanceId, instanceName, type Outcome } from "@zonda/core/execution";
import type { Choice, EdgeSpec, Manifest, TaskSpec } from "@zonda/core/manifest";
import type { MarkedState } from "@zonda/core/planner/events";
import { isFinished, type RunState, type TaskState } from "@zonda/core/states";
import { judge } from "@zonda/core/trigger-rules";

interface Cell extends InstanceId {
  spec: TaskSpec;
  state: TaskState;
  failures: number;
  chosen: Choice[];
  isContainer: boolean;
}

/** A run as the manual tells it, worked out from scratch at every step: no counters, no indexes and no limits. */
export class Model {
  state: RunState = "running";
  readonly cells = new Map<string, Cell>();
  readonly #tasks: TaskSpec[];

  constructor({ tasks }: Manifest) {
    this.#tasks = tasks;
    for (const spec of tasks) if (!spec.mappedBy) this.#add(spec, -1, "pending");
  }

  claim(name: string): void {
    this.#cell(name).state = "running";
  }

  report(name: string, outcome: Outcome): void {
    const cell = this.#cell(name);
    if (outcome.type === "success") Object.assign(cell, { state: "success", chosen: outcome.chosen ?? [] });
    if (outcome.type === "skip") cell.state = "skipped";
    if (outcome.type === "failure") {
      const isList = cell.spec.map && cell.mapIndex < 0;
      cell.state = outcome.final || isList || ++cell.failures > cell.spec.retries ? "failed" : "up_for_retry";
    }
    if (outcome.type !== "expanded") return;
    cell.isContainer = true;
    for (const index of outcome.items.keys()) {
      this.#add(cell.spec, index, "scheduled").isContainer = cell.spec.work.type === "group";
      for (const spec of this.#tasks) if (spec.mappedBy === cell.taskId) this.#add(spec, index, "pending");
    }
  }

  retry(name: string): void {
    const cell = this.#cell(name);
    cell.state = isElement(cell) ? "scheduled" : "pending";
  }

  cancel(): void {
    if (isFinished(this.state)) return;
    this.state = "cancelled";
    for (const cell of this.cells.values()) if (!isFinished(cell.state) && !cell.isContainer) cell.state = "cancelled";
  }

  clear(names: readonly string[]): void {
    for (const name of names) this.#reset(this.#cell(name));
    if (names.length > 0) this.state = "running";
  }

  mark(name: string, state: MarkedState): void {
    const target = this.#cell(name);
    const leaves = this.#inside(target).filter((cell) => !cell.isContainer);
    const others = leaves.filter((cell) => cell.state !== "success");
    const marked = ([others, leaves].find((cells) => cells.length > 0) ?? [target]).filter(
      (cell) => cell.state !== state,
    );
    for (const cell of marked) cell.state = state;
    if (this.state === "cancelled") return;
    const reached = new Set(state === "failed" ? [] : marked);
    for (const above of reached) {
      for (const cell of this.cells.values()) {
        const isBelow = this.#upstream(cell).some(([upstream]) => upstream === above);
        if (isBelow && cell.state === "upstream_failed") this.#reset(cell);
        else if (!this.#inside(cell).includes(above)) continue;
        reached.add(cell);
      }
    }
    this.state = "running";
  }

  /** What the limits let start, and whether a task that had both reasons was skipped or failed, is the store's to say. */
  settle(stored: (name: string) => TaskState | undefined): void {
    const step = ([name, cell]: [string, Cell]): boolean => {
      const before = cell.state;
      cell.state = cell.isContainer ? this.#containerState(cell, stored(name)) : this.#taskState(cell, stored(name));
      return cell.state !== before;
    };
    const containersFirst = [...this.cells].sort(([, a], [, b]) => Number(b.isContainer) - Number(a.isContainer));
    while (containersFirst.some(step));
    const all = [...this.cells.values()];
    if (this.state === "running" && all.every(({ state }) => isFinished(state))) {
      this.state = all.some(isBroken) ? "failed" : "success";
    }
  }

  #containerState(cell: Cell, stored: TaskState | undefined): TaskState {
    const inside = this.#inside(cell).filter(({ isContainer }) => !isContainer);
    if (inside.length === 0) return isFinished(cell.state) ? cell.state : "success";
    if (inside.some(({ state }) => !isFinished(state)))
      return isElement(cell) && stored === "scheduled" ? stored : "running";
    return inside.some(isBroken) ? (stored === "cancelled" ? stored : "failed") : "success";
  }

  #taskState(cell: Cell, stored: TaskState | undefined): TaskState {
    const { spec, state } = cell;
    if (state !== "pending" && state !== "scheduled") return state;
    const ready = stored === "queued" ? stored : "scheduled";
    if (isElement(cell)) return ready;
    if (spec.mappedBy && this.#cell(`${spec.mappedBy}[${cell.mapIndex}]`).state !== "running") return state;

    const seen = this.#upstream(cell).map(([above, edge]) => seenAs(above, edge));
    const count = (what: TaskState): number => seen.filter((one) => one === what).length;
    const counts = {
      success: count("success"),
      failed: count("failed"),
      upstreamFailed: count("upstream_failed"),
      skipped: count("skipped"),
    };
    const verdict = judge(spec.triggerRule, counts, seen.length);
    if (verdict === "wait") return "pending";
    if (verdict === "run") return spec.map ? "queued" : spec.work.type === "none" ? "success" : ready;
    const hadBothReasons = spec.triggerRule === "all_success" && (counts.skipped > 0 || seen.includes("pending"));
    return hadBothReasons && (stored === "skipped" || stored === "upstream_failed") ? stored : verdict;
  }

  #upstream(cell: Cell): [Cell, EdgeSpec][] {
    return (isElement(cell) ? [] : cell.spec.upstream).map((edge) => [
      this.cells.get(edge.from) ?? this.#cell(`${edge.from}[${cell.mapIndex}]`),
      edge,
    ]);
  }

  #inside({ taskId, mapIndex, isContainer }: Cell): Cell[] {
    return [...this.cells.values()].filter((cell) => {
      if (!isContainer || cell.mapIndex < 0) return false;
      if (mapIndex < 0) return cell.taskId === taskId || cell.spec.mappedBy === taskId;
      return cell.spec.mappedBy === taskId && cell.mapIndex === mapIndex;
    });
  }

  #reset(cell: Cell): void {
    const inside = this.#inside(cell);
    if (isElement(cell) && cell.isContainer) {
      for (const member of inside) this.#reset(member);
      return;
    }
    for (const gone of inside) this.cells.delete(instanceName(gone));
    Object.assign(cell, {
      state: isElement(cell) ? "scheduled" : "pending",
      failures: 0,
      chosen: [],
      isContainer: false,
    });
  }

  #add(spec: TaskSpec, mapIndex: number, state: TaskState): Cell {
    const cell = { taskId: spec.id, mapIndex, spec, state, failures: 0, chosen: [], isContainer: false };
    this.cells.set(instanceName(cell), cell);
    return cell;
  }

  #cell(name: string): Cell {
    const cell = this.cells.get(name);
    if (!cell) throw new Error(`The model has no ${name}.`);
    return cell;
  }
}

function isElement({ spec, mapIndex }: Cell): boolean {
  return spec.map !== undefined && mapIndex >= 0;
}

function isBroken({ state, spec }: Cell): boolean {
  return state === "upstream_failed" || state === "cancelled" || (state === "failed" && !spec.allowFailure);
}

function seenAs(above: Cell, { when }: EdgeSpec): TaskState {
  if (!isFinished(above.state)) return "pending";
  if (above.state === "upstream_failed") return above.state;
  if (isBroken(above)) return "failed";
  const taken = !when || when.some((choice) => above.chosen.includes(choice));
  return above.state === "success" && taken ? "success" : "skipped";
}
