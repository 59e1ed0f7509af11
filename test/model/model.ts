import type { EdgeSpec, Manifest, TaskSpec } from "@zonda/core/dags";
import type { MarkedState } from "@zonda/core/planner";
import { instanceName, isFinished, type Outcome, type RunState, type TaskState } from "@zonda/core/runs";
import type { Verdict } from "../../core/src/dags/trigger-rules.ts";
import { type Cell, isBroken, isElement, isSetUp, isTouched, judgeSeen, seenAs, UNTOUCHED } from "./cell.ts";
import { type Scope, scopesOf } from "./scopes.ts";

/** A run as the manual tells it, worked out from scratch at every step: no counters, no indexes and no limits. */
export class Model {
  state: RunState = "running";
  readonly cells = new Map<string, Cell>();
  readonly #tasks: TaskSpec[];
  readonly #scopes: Scope[];
  #isCancelled = false;

  constructor(manifest: Manifest) {
    const { tasks } = manifest;
    this.#tasks = tasks;
    this.#scopes = scopesOf(manifest);
    for (const spec of tasks) if (!spec.mappedBy) this.#add(spec, -1, "pending");
  }

  claim(name: string): void {
    Object.assign(this.#cell(name), { state: "running", hasBegun: true });
  }

  report(name: string, outcome: Outcome): void {
    const cell = this.#cell(name);
    if (outcome.type === "success")
      Object.assign(cell, { state: "success", chosen: outcome.chosen ?? [], returned: true });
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
    if (isFinished(this.state) || this.#isCancelled) return;
    this.#isCancelled = true;
    const ending = [...this.cells.values()].filter(
      (cell) => !isFinished(cell.state) && !cell.isContainer && !this.#isOwed(cell),
    );
    for (const cell of ending) cell.state = "cancelled";
  }

  clear(names: readonly string[]): void {
    const begun = names.map((name) => this.#cell(name)).filter(({ spec, hasBegun }) => spec.teardownOf && hasBegun);
    for (const name of names) this.#reset(this.#cell(name));
    for (const cell of begun) cell.hasBegun = isFinished(this.#seen(cell, cell.spec.teardownOf ?? "").state);
    if (names.length === 0) return;
    this.state = "running";
    this.#isCancelled = false;
  }

  mark(name: string, state: MarkedState): void {
    const target = this.#cell(name);
    const leaves = this.#leaves(target);
    const others = leaves.filter((cell) => cell.state !== "success");
    const marked = (others.length > 0 ? others : leaves).filter(
      (cell) => cell.state !== state && (cell === target || isFinished(cell.state) || !this.#isOwed(cell)),
    );
    const whole = this.#containers(target).find(({ mapIndex }) => mapIndex < 0) ?? target;
    const hadList = this.#hasList(whole) && marked.every((cell) => cell.state !== "success");
    for (const cell of marked) Object.assign(cell, { state, isMarked: state !== "failed" });
    if (this.#isCancelled || marked.length === 0) return;
    this.state = "running";
    this.#settleContainers();

    const revived = state === "failed" ? [] : this.#revive(marked);
    const changed = !hadList && this.#hasList(whole) ? [...revived, whole] : revived;
    const again = new Set([...revived, ...this.#below(changed).filter(isTouched)]);
    for (const cell of again) {
      for (const { setup: spec, teardown: teardownSpec, between, awaited } of this.#scopes) {
        const isSetup = cell.taskId === spec.id || cell.spec.mappedBy === spec.id;
        if (!isSetup && !awaited.has(cell.taskId)) continue;
        const [setup, teardown] = [this.#seen(cell, spec.id), this.#seen(cell, teardownSpec.id)];
        const isJustMarked = this.#leaves(setup).every((leaf) => marked.includes(leaf) && !leaf.returned);
        if (isTouched(teardown)) again.add(teardown);
        if ((teardown.hasBegun || teardown.state === "success") && !isJustMarked && isTouched(setup)) again.add(setup);
        for (const other of isSetup ? this.#inScope(teardown, between) : []) {
          if (other.state === "running" && this.#inside(other).length === 0) again.add(other);
        }
      }
    }
    const outermost = [...again].filter((cell) => !this.#containers(cell).some((outer) => again.has(outer)));
    for (const cell of outermost) this.#reset(cell);
  }

  /** Resets what had failed only because of these. */
  #revive(marked: Cell[]): Cell[] {
    const revived: Cell[] = [];
    const isDue = (cell: Cell): boolean => {
      const reached = [...marked, ...revived].flatMap((one) => [one, ...this.#containers(one)]);
      const above = [...this.#upstream(cell).map(([one]) => one), ...this.#setups(cell)];
      const isFailed = cell.state === "upstream_failed" && this.#verdict(cell) !== "upstream_failed";
      return isFailed && above.some((one) => reached.includes(one));
    };
    for (let cell; (cell = [...this.cells.values()].find(isDue)); ) {
      this.#reset(cell);
      this.#settleContainers();
      revived.push(cell);
    }
    return revived;
  }

  /** Up to a mark or a teardown. */
  #below(cells: Cell[]): Cell[] {
    const found = new Set<Cell>();
    for (let size = -1; size < found.size; ) {
      size = found.size;
      const reached = [...cells, ...found].flatMap((one) => [one, ...this.#containers(one)]);
      for (const cell of this.cells.values()) {
        if (cell.spec.teardownOf || (cell.isMarked && !cell.returned)) continue;
        if (this.#upstream(cell).some(([above]) => reached.includes(above))) found.add(cell);
      }
    }
    return [...found];
  }

  #settleContainers(): void {
    for (const cell of this.cells.values()) if (cell.isContainer) cell.state = this.#containerState(cell, cell.state);
  }

  #hasList(cell: Cell): boolean {
    const results = this.#inside(cell).filter(({ taskId, state }) => {
      return state === "success" && taskId === (cell.spec.work.type === "group" ? cell.spec.work.result : cell.taskId);
    });
    return this.#inside(cell).length > 0 && cell.state === "success" && results.every(({ returned }) => returned);
  }

  #isOwed(cell: Cell): boolean {
    const setup = cell.spec.teardownOf === undefined ? undefined : this.#seen(cell, cell.spec.teardownOf);
    return setup !== undefined && (setup.hasBegun || isSetUp(setup));
  }

  /** What the limits let start, and whether a task that had both reasons was skipped or failed, is the store's to say. */
  settle(stored: (name: string) => TaskState | undefined): void {
    const step = ([name, cell]: [string, Cell]): boolean => {
      const before = cell.state;
      cell.state = cell.isContainer ? this.#containerState(cell, stored(name)) : this.#taskState(cell, stored(name));
      const succeedsByItself = cell.isContainer ? this.#inside(cell).length === 0 : cell.spec.work.type === "none";
      if (succeedsByItself && !isFinished(before) && cell.state === "success") {
        Object.assign(cell, { hasBegun: true, returned: true });
      }
      return cell.state !== before;
    };
    const containersFirst = [...this.cells].sort(([, a], [, b]) => Number(b.isContainer) - Number(a.isContainer));
    while (containersFirst.some(step));
    const all = [...this.cells.values()];
    if (this.state === "running" && all.every(({ state }) => isFinished(state))) {
      this.state = this.#isCancelled ? "cancelled" : all.some(isBroken) ? "failed" : "success";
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
    if (state !== "pending" && state !== "scheduled" && state !== "queued") return state;
    if (spec.mappedBy && this.#cell(`${spec.mappedBy}[${cell.mapIndex}]`).state !== "running") return state;

    const verdict = this.#verdict(cell);
    if (verdict === "wait") return "pending";
    const ready = stored === "queued" ? stored : "scheduled";
    if (verdict === "run")
      return spec.map && !isElement(cell) ? "queued" : spec.work.type === "none" ? "success" : ready;
    const seen = this.#upstream(cell).map(([above, edge]) => seenAs(above, edge));
    const hadBothReasons = spec.triggerRule === "all_success" && (seen.includes("skipped") || seen.includes("pending"));
    return hadBothReasons && (stored === "skipped" || stored === "upstream_failed") ? stored : verdict;
  }

  #verdict(cell: Cell): Verdict {
    const { id, teardownOf, triggerRule } = cell.spec;
    const seen = this.#upstream(cell).map(([above, edge]) => seenAs(above, edge));
    const byEdges = judgeSeen(teardownOf === undefined ? triggerRule : "all_done", seen);
    if (byEdges !== "run") return byEdges;

    const awaited = this.#scopes.find(({ teardown }) => teardown.id === id)?.awaited ?? new Set();
    if (this.#inScope(cell, awaited).some(({ state }) => !isFinished(state))) return "wait";
    const setups = this.#setups(cell).map((setup) =>
      isSetUp(setup) ? "success" : seenAs(setup, { from: setup.taskId }),
    );
    const bySetups = setups.includes("pending") ? "wait" : judgeSeen("all_success", setups);
    if (bySetups !== "run" || teardownOf === undefined || isElement(cell)) return bySetups;
    const setup = this.#seen(cell, teardownOf);
    return judgeSeen(triggerRule, [
      this.#leaves(setup).every(isSetUp) ? "success" : seenAs(setup, { from: teardownOf }),
    ]);
  }

  #setups(cell: Cell): Cell[] {
    const isCopy = cell.isContainer && isElement(cell);
    return this.#scopes.flatMap(({ setup, between }) =>
      between.has(cell.taskId) && !isCopy ? this.#seen(cell, setup.id) : [],
    );
  }

  #inScope(teardown: Cell, taskIds: Set<string>): Cell[] {
    const isOwn = ({ mapIndex }: Cell): boolean => !teardown.spec.mappedBy || mapIndex === teardown.mapIndex;
    return [...this.cells.values()].filter((cell) => taskIds.has(cell.taskId) && isOwn(cell));
  }

  #seen({ mapIndex }: Cell, taskId: string): Cell {
    return this.cells.get(taskId) ?? this.#cell(`${taskId}[${mapIndex}]`);
  }

  #containers(cell: Cell): Cell[] {
    return [...this.cells.values()].filter((outer) => outer.isContainer && this.#inside(outer).includes(cell));
  }

  #leaves(cell: Cell): Cell[] {
    const leaves = this.#inside(cell).filter(({ isContainer }) => !isContainer);
    return leaves.length > 0 ? leaves : [cell];
  }

  #upstream(cell: Cell): [Cell, EdgeSpec][] {
    return (isElement(cell) ? [] : cell.spec.upstream).map((edge) => [this.#seen(cell, edge.from), edge]);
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
      ...UNTOUCHED,
    });
  }

  #add(spec: TaskSpec, mapIndex: number, state: TaskState): Cell {
    const cell = { taskId: spec.id, mapIndex, spec, state, ...UNTOUCHED };
    this.cells.set(instanceName(cell), cell);
    return cell;
  }

  #cell(name: string): Cell {
    const cell = this.cells.get(name);
    if (!cell) throw new Error(`The model has no ${name}.`);
    return cell;
  }
}
