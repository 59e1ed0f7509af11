import type { TriggerRule } from "@zonda/core/trigger-rules";
import type { Context, RunInfo } from "./context.ts";
import type { TaskPolicy } from "./policy.ts";
import type { Ref, Resolved } from "./ref.ts";

/** The edges that leave a task or a group. */
export interface Edge {
  /** The same edges, with `text` written on them in the graph. */
  label(text: string): Edge;
}

/** Whatever a task can run after. */
export type Upstream = Task<unknown> | Group<unknown> | Edge;

/** A task whose body returns a `T`. */
export interface Task<T> extends Edge {
  /** With the ids of its groups in front: `group.task`. */
  readonly id: string;
  /** What it returns, for the `input` of another task. */
  readonly output: Ref<T>;
}

/** Tasks under one name. An edge into a group reaches its first tasks, and one out of it leaves its last. */
export interface Group<R> extends Edge {
  readonly id: string;
  /** What the function that built it returned. */
  readonly result: R;
}

export interface TaskOptions<I, R extends TriggerRule> extends TaskPolicy {
  /** What the body gets as `input`. Refs may stand at any depth of objects and arrays, and each adds an edge. */
  input?: I;
  /** What to wait for, beside the tasks whose outputs are in `input`. */
  after?: readonly Upstream[];
  /** How the upstream tasks must end for this one to run. Default "all_success". */
  triggerRule?: R;
  description?: string;
}

/** Under any other rule an upstream task may have left no output, and the type says so. */
type Input<I, R> = [R] extends ["all_success"] ? Resolved<I, never> : Resolved<I, undefined>;

/**
 * A task's code. What it returns is stored as the task's output, and may hold JSON values, undefined, bigints, Dates,
 * Maps, Sets and bytes. Anything else, such as an instance of a class, fails the task.
 */
export type Body<C, T> = (ctx: C) => T | Promise<T>;

/** Adds tasks to a DAG, or to one of its groups. `P` is the type of the DAG's params. */
export interface Builder<P> {
  /** The run's params, for a task's `input`. */
  readonly params: Ref<P>;
  /** The run's id, dates and so on, for a task's `input`. */
  readonly run: Ref<RunInfo>;
  /** Adds a task. One with no body only joins edges, and never reaches a worker. */
  task<T = void>(id: string, body?: Body<Context<P, {}>, T>): Task<T>;
  /**
   * Adds a task with an input, edges or a policy.
   *
   * @example
   * d.task("load", { input: { rows: extract.output }, retries: 2 }, ({ input }) => input.rows.length);
   */
  task<T = void, I = {}, R extends TriggerRule = "all_success">(
    id: string,
    options: TaskOptions<I, R>,
    body?: Body<Context<P, Input<I, R>>, T>,
  ): Task<T>;
  /** Adds a group, whose tasks have the ids `group.task`. A function that takes a Builder is a reusable sub-DAG. */
  group<R>(id: string, build: (g: Builder<P>) => R): Group<R>;
  /**
   * Makes each step run after the one before: `chain(a, [b, c], e)` is Airflow's `a >> [b, c] >> e`.
   * Two lists side by side join pairwise, and must be of one length.
   */
  chain(...steps: (Upstream | readonly Upstream[])[]): void;
}
