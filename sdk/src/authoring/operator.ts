import type { Context, RunInfo } from "./context.ts";
import type { type } from "./ref.ts";

/** A body that is made from arguments, which may hold Refs. It runs when it is given to a task, and yields a `T`. */
export interface Operator<T> {
  /** What the graph calls it. */
  readonly kind: string;
  readonly [type]: { result: T };
  /** Throws. So `await operator` does not compile, and returning one from a body fails loudly. */
  readonly then: (useCtxCall: never) => never;
}

/**
 * A task's code, or an operator. What it returns is stored as the task's output, and may hold JSON values, undefined,
 * bigints, Dates, Maps, Sets and bytes. Anything else, such as an instance of a class, fails the task.
 */
export type Body<C, T> = ((ctx: C) => T | Promise<T>) | Operator<T>;

/** What a notifier is called with. `params` are as they were given if the DAG's schema has not accepted them. */
export interface Notice extends RunInfo, Pick<Context, "params" | "signal" | "variable" | "connection" | "call"> {
  /** The task that it is about. Absent if it is about the whole run. */
  taskId?: string;
  /** This task for a task's notifier, and every failed task for a DAG's. */
  failed: {
    /** The task that failed. */
    taskId: string;
    /** Why it did. */
    error: Error;
  }[];
  /** For a DAG's `onFailure`: why the run failed, if no task is the reason, as after its time-out. */
  error?: Error;
}

/** A function, or an operator that does not wait. If it fails it is called again, and no state changes. */
export type Notifier = Body<Notice, unknown>;
