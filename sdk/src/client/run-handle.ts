import { decode } from "@zonda/core/codec";
import type { RunState, TaskState } from "@zonda/core/states";
import type { Api, CallOptions, QueryOptions } from "./api.ts";
import { ClientError } from "./client-error.ts";

/** `zonda run`, `zonda trigger --wait` and `zonda runs show` print the same with --json. */
export interface RunResult {
  dagId: string;
  runId: string;
  state: RunState;
  /** Each after those upstream of it. `output` is undefined unless the task succeeded. */
  tasks: { taskId: string; mapIndex: number | null; state: TaskState; attempts: number; output: unknown }[];
}

export interface TaskChange {
  taskId: string;
  mapIndex: number | null;
  state: TaskState;
}

export interface LogOptions extends CallOptions {
  /** Without one, the run's own log. */
  taskId?: string;
  mapIndex?: number | null;
  /** Default the latest. */
  attempt?: number;
  /** Go on until the attempt is over, and not only to the end of what it has printed so far. */
  follow?: boolean;
}

const PAGE_SIZE = 1_000;

/** One run on the server. `wait`, `watch` and a followed log outlast a lost connection and a restart of the server. */
export class RunHandle {
  readonly dagId: string;
  readonly runId: string;
  readonly #api: Api;
  readonly #name: { dagId: string; runId: string };

  constructor(api: Api, dagId: string, runId: string) {
    this.dagId = dagId;
    this.runId = runId;
    this.#api = api;
    this.#name = { dagId, runId };
  }

  /** Resolves when the run has ended, however it ended. */
  async wait({ signal }: CallOptions = {}): Promise<RunResult> {
    for await (const _ of this.#api.subscribe({ runUpdates: { __args: this.#name, cursor: true } }, { signal }));
    return this.result({ signal, patient: true });
  }

  /** The state of each task, and then each change, until the run has ended. A state that passes quickly may be left out. */
  async *watch({ signal }: CallOptions = {}): AsyncIterable<TaskChange> {
    const told = new Map<string, string>();
    const taskInstances = { id: true, taskId: true, mapIndex: true, state: true, attempt: true };
    const updates = this.#api.subscribe({ runUpdates: { __args: this.#name, taskInstances } }, { signal });
    for await (const { runUpdates } of updates) {
      for (const { id, taskId, mapIndex, state, attempt } of runUpdates.taskInstances) {
        if (told.get(id) === `${state} ${attempt}`) continue;
        told.set(id, `${state} ${attempt}`);
        yield { taskId, mapIndex, state };
      }
    }
  }

  /** The run as it stands now. */
  async result(options: QueryOptions = {}): Promise<RunResult> {
    // First, so that a run that is given as ended has the final state of every task.
    const { state } = (await this.#api.query({ run: { __args: this.#name, state: true } }, options)).run;
    const tasks: RunResult["tasks"] = [];
    let after: string | null = null;
    for (let first = PAGE_SIZE; ; ) {
      try {
        const page = await this.#tasks({ first, after }, options);
        tasks.push(...page.tasks);
        if (page.next === null) return { ...this.#name, state, tasks };
        [after, first] = [page.next, Math.min(first * 2, PAGE_SIZE)];
      } catch (error) {
        // These outputs do not fit into one answer.
        if (!(error instanceof ClientError && error.code === "TOO_LARGE" && first > 1)) throw error;
        first = Math.floor(first / 2);
      }
    }
  }

  /** Stops its tasks and starts no more. A run that has ended another way is a CONFLICT. */
  async cancel(options?: CallOptions): Promise<void> {
    await this.#api.mutate({ cancelRun: { __args: this.#name, id: true } }, options);
  }

  /** What a task printed, in pieces that may end in the middle of a line. */
  async *logs({ follow, signal, ...which }: LogOptions = {}): AsyncIterable<string> {
    const __args = { ...this.#name, ...which };
    if (follow) {
      for await (const { logUpdates } of this.#api.subscribe({ logUpdates: { __args, text: true } }, { signal })) {
        if (logUpdates.text) yield logUpdates.text;
      }
      return;
    }
    for (let from = { attempt: which.attempt, offset: 0 }; ; ) {
      const page = { __args: { ...__args, ...from }, text: true, attempt: true, offset: true, size: true };
      const { text, attempt, offset, size } = (await this.#api.query({ log: page }, { signal })).log;
      if (text) yield text;
      if (offset >= size) return;
      from = { attempt, offset };
    }
  }

  async #tasks(
    __args: { first: number; after: string | null },
    options: QueryOptions,
  ): Promise<{ tasks: RunResult["tasks"]; next: string | null }> {
    const taskInstances = {
      __args,
      nodes: { taskId: true, mapIndex: true, state: true, attempt: true, output: { encoded: true } },
      pageInfo: { hasNextPage: true, endCursor: true },
    };
    const { run } = await this.#api.query({ run: { __args: this.#name, taskInstances } }, options);
    const { nodes, pageInfo } = run.taskInstances;
    const tasks = nodes.map(({ taskId, mapIndex, state, attempt: attempts, output }) => {
      return { taskId, mapIndex, state, attempts, output: output ? decode(output.encoded) : undefined };
    });
    return { tasks, next: pageInfo.hasNextPage ? pageInfo.endCursor : null };
  }
}
