import { LIMITS } from "../limits.ts";
import type { Outcome } from "../runs/execution.ts";
import {
  type StateChanges,
  type StateUse,
  type StateVersion,
  type StateView,
  type StateWriter,
  tooManyNames,
} from "../runs/state.ts";
import type { Execution } from "./rows.ts";

/** The planner's working copy of a run's state. It lets no write replace a value that its run has not seen. */
export class StateDraft {
  readonly #view: StateView | undefined;
  readonly #writes = new Map<string, StateChanges["writes"][number]>();
  readonly #seen = new Map<string, StateVersion>();
  #added = 0;

  /** Without a view, no report may write. */
  constructor(view?: StateView) {
    this.#view = view;
  }

  /** Takes what a current call did with state. Gives its outcome, which is a failure if the writes can't be made. */
  settle({ id: version, taskId }: Execution, outcome: Outcome, use: StateUse, at: Date): Outcome {
    if (outcome.type !== "success" && outcome.type !== "waiting") return outcome;
    const refusal = use.writes.length > 0 ? this.#refusalOf(outcome, use) : undefined;
    if (refusal) return refusal;
    for (const [name, read] of use.reads) this.#seen.set(name, read);
    this.#added += this.#addedBy(use);
    for (const write of use.writes) {
      this.#writes.set(write.name, { ...write, version, taskId, at });
      this.#seen.set(write.name, write.data === null ? null : version);
    }
    return outcome;
  }

  toChanges(): StateChanges | undefined {
    if (this.#seen.size === 0) return undefined;
    return { writes: [...this.#writes.values()], seen: [...this.#seen].map(([name, version]) => ({ name, version })) };
  }

  #refusalOf(outcome: Outcome, use: StateUse): Outcome | undefined {
    if (!this.#view) throw new Error("State was written without its lock.");
    if (outcome.type === "waiting") {
      const message = `It set the state "${use.writes[0]?.name}", and went on waiting. State is stored only with a success, so set it in the check that is ready.`;
      return { type: "failure", failure: { name: "StateNotStored", message }, final: true };
    }
    const reads = new Map(use.reads);
    for (const { name } of use.writes) {
      const conflict = this.#conflictOn(name, reads.get(name));
      if (conflict) return conflict;
    }
    const isOver = this.#view.count + this.#added + this.#addedBy(use) > LIMITS.stateNames;
    return isOver ? { type: "failure", failure: tooManyNames(), final: true } : undefined;
  }

  /** Only a task that read the name itself can do better on a retry. */
  #conflictOn(name: string, read: StateVersion | undefined): Outcome | undefined {
    const writer = this.#writerOf(name);
    const version = writer?.version ?? null;
    const conflict = (when: string, advice: string): Outcome => {
      const by = writer?.run === "same" ? "another task of this run" : `the run "${writer?.runId}"`;
      const message = `The state "${name}" was ${writer ? `set by ${by}` : "reset"}${when}, so this attempt stored nothing. ${advice}`;
      return { type: "failure", failure: { name: "StateConflict", message }, final: read === undefined };
    };
    if (read !== undefined) {
      const advice = "Give the task retries, or have runs take turns with maxActiveRuns: 1.";
      return read === version ? undefined : conflict(" after this attempt read it", advice);
    }
    if (writer?.run === "same") return undefined;
    const seen = this.#seen.has(name) ? this.#seen.get(name) : this.#view?.seen.get(name);
    const advice = "To replace that value, get it first in this task";
    if (seen === undefined)
      return writer?.run === "later" ? conflict(", which has a later logical date", `${advice}.`) : undefined;
    return seen === version
      ? undefined
      : conflict(" after this run last saw it", `${advice}, or clear the task that read it.`);
  }

  #writerOf(name: string): StateWriter | undefined {
    const own = this.#writes.get(name);
    if (!own) return this.#view?.writers.get(name);
    return own.data === null ? undefined : { version: own.version, runId: "", run: "same" };
  }

  #addedBy({ writes }: StateUse): number {
    return writes.reduce((sum, { name, data }) => sum + Number(data !== null) - Number(!!this.#writerOf(name)), 0);
  }
}
