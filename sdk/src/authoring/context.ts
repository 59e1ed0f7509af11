import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { RunInfo } from "@zonda/core/runs";
import type { Connection } from "@zonda/core/secrets";
import type { Duration } from "@zonda/core/time";
import type { Operator } from "./operator.ts";
import type { State } from "./state.ts";

export interface VariableOptions<S, D> {
  /** Reads the value as JSON, and puts it through this schema. */
  json?: S;
  /** What an unset variable gives, as it is. */
  default?: D;
}

/** What a task's body is called with. Its functions may be destructured. */
export interface Context<P = unknown, I = unknown> extends RunInfo {
  /** With the ids of its groups in front: `group.task`. */
  taskId: string;
  /** Which element this is, in a map or a mapped group. Absent elsewhere. */
  mapIndex?: number;
  /** Counts from 1. */
  attempt: number;
  /** The run's params, as the DAG's schema returned them. */
  params: P;
  /** The task's `input`, with each Ref replaced by its value. */
  input: I;
  /** Aborted on time-out, cancel, clear and shutdown. Pass it to `fetch` and the like. */
  signal: AbortSignal;
  /** A Variable as it is now. One that is unset and has no default throws. */
  variable<S extends Schema = Schema<string>, D = never>(
    this: void,
    key: string,
    options?: VariableOptions<S, D>,
  ): Promise<Schema.InferOutput<S> | D>;
  /** Stores a Variable at once: a string as it is, a Date as its ISO text, and anything else as JSON. */
  setVariable(this: void, key: string, value: unknown): Promise<void>;
  /** Throws if there is none with this id. */
  connection(this: void, id: string): Promise<Connection>;
  /** Gives the value back. Every text and number in it is masked from now on, here and in tasks that it is passed to. */
  secret<T>(this: void, value: T): Promise<T>;
  /** Gives the value back. This task may then return it under a name such as `access_token` without its being masked. */
  plain<T>(this: void, value: T): Promise<T>;
  /** Runs an operator here and now, as Airflow's hooks do. Throws for one that waits, or holds a Ref. */
  call<T>(this: void, operator: Operator<T>): Promise<T>;
  /** Values beside the output. */
  xcom: {
    /** Keeps a value under `key`. It is stored when the attempt ends. */
    push(this: void, key: string, value: unknown): Promise<void>;
    /** What a task pushed under `key` or, with no key, its output. The task must be upstream of this one. */
    pull(this: void, taskId: string, key?: string): Promise<unknown>;
  };
  /** Values that outlive the run, such as a cursor: the DAG's or, under `perKey`, those of the run's key. */
  state: State;
  /** Tells those who watch the run how far this task has come. */
  progress(this: void, done: number, total: number): void;
  /** Ends the task as skipped. */
  skip(this: void, reason?: string): never;
  /** Ends the task as failed, with no retry. Write `throw fail(…)` to narrow types. */
  fail(this: void, reason: string): never;
  /**
   * Ends the attempt, and runs the task again at that time, or after that long. It spends none of `retries`, up to 100
   * times. In a check, it sets the time of the next.
   */
  retryAt(this: void, when: Date | Duration, reason?: string | Error): never;
}
