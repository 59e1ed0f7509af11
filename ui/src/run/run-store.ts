import type { SubscriptionResult } from "@zonda/client/selection";
import { isFinished } from "@zonda/core/runs";
import { byUrgency, countsByTask, type Statuses, type TaskStatus } from "../graph/status.ts";
import type { UPDATE_FIELDS } from "./fields.ts";

type RunUpdate = SubscriptionResult<{ runUpdates: typeof UPDATE_FIELDS }>["runUpdates"];
export type Run = NonNullable<RunUpdate["run"]>;

export interface LiveRun {
  run: Run;
  statuses: Statuses;
}

/** One run, as `runUpdates` has told of it, with each map's elements only as counts. */
export class RunStore {
  readonly #instances = new Map<string, TaskStatus>();
  #mapped = new Map<string, TaskStatus>();
  #run: Run | null = null;
  #revision = 0;

  apply({ snapshot, taskInstances, removed, progress, run }: RunUpdate): void {
    const revision = ++this.#revision;
    if (snapshot) {
      this.#instances.clear();
      this.#mapped = new Map();
    }
    for (const { taskId } of removed) this.#instances.delete(taskId);
    for (const { taskId, ...instance } of taskInstances) {
      const before = this.#instances.get(taskId);
      const goesOn = instance.state === "running" && instance.attempt === before?.attempt;
      this.#instances.set(taskId, { ...instance, revision, progress: goesOn ? before.progress : undefined });
    }
    for (const { taskId, attempt, done, total } of progress) {
      const status = this.#instances.get(taskId);
      if (status?.attempt === attempt) this.#instances.set(taskId, { ...status, revision, progress: { done, total } });
    }
    this.#run = run;
    if (run) this.#countElements(run.elementCounts);
  }

  /** Absent between the pages of one change, which would show a run that never was. */
  snapshot(): LiveRun | undefined {
    return this.#run ? { run: this.#run, statuses: new Map([...this.#instances, ...this.#mapped]) } : undefined;
  }

  #countElements(rows: Run["elementCounts"]): void {
    const mapped = new Map<string, TaskStatus>();
    for (const [taskId, counts] of countsByTask(rows)) {
      const [own, before, states] = [this.#instances.get(taskId), this.#mapped.get(taskId), byUrgency(counts)];
      // Elements under way can change and leave the counts as they were.
      const isStill =
        states.every(({ state, count }) => isFinished(state) && before?.counts?.[state] === count) &&
        (own?.revision ?? 0) <= (before?.revision ?? 0);
      const revision = isStill && before ? before.revision : this.#revision;
      // A task inside a mapped group has no instance of its own.
      mapped.set(taskId, { state: states[0]?.state ?? "pending", ...own, counts, revision });
    }
    this.#mapped = mapped;
  }
}
