import type { TriggerRule } from "@zonda/core/dags";
import type { RunInfo } from "@zonda/core/runs";
import type { Duration } from "@zonda/core/time";
import type { AboutOptions } from "./about.ts";
import type { Asset } from "./asset.ts";
import type { Context } from "./context.ts";
import type { Body, Operator } from "./operator.ts";
import type { TaskPolicy } from "./policy.ts";
import type { Ref, RefTo, Resolved, type } from "./ref.ts";
import type { TaskId } from "./storable.ts";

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
  /** A branch: the edge counts as a skipped upstream unless this task returned one of `values`, or a list that holds one. */
  is(...values: Extract<T extends readonly (infer E)[] ? E : T, string | number | boolean | null>[]): Edge;
}

/** A task with one instance for each element of a list, each of which returns a `T`. */
export interface MappedTask<T> extends Task<T[]> {
  readonly [type]?: { element: T };
}

/** Tasks under one name. An edge into a group reaches its first tasks, and one out of it leaves its last. */
export interface Group<R> extends Edge {
  /** With the ids of the groups around it in front: `outer.inner`. */
  readonly id: string;
  /** What the function that built it returned. */
  readonly result: R;
}

/** A task's input, edges and policy. */
export interface TaskOptions<I, R extends TriggerRule> extends TaskPolicy, AboutOptions {
  /** What the body gets as `input`. Refs may stand at any depth of objects and arrays, and each adds an edge. */
  input?: I;
  /** What to wait for, beside the tasks whose outputs are in `input`. */
  after?: readonly Upstream[];
  /** How the upstream tasks must end for this one to run. Default "all_success". */
  triggerRule?: R;
  /** The assets that it updates by succeeding. */
  outlets?: readonly Asset[];
  /** Reuses an earlier success that had the same code, input and params, and read the same of its run. */
  cache?: {
    /** How old that success may be, such as "1d". */
    for: Duration;
  };
  /** What the task is for, shown to those who look at the DAG. */
  description?: string;
  /**
   * Makes this the teardown of a setup task. It waits for `after` to end in any state, and runs even if the run times
   * out or is cancelled. The trigger rule looks at the setup alone. Clearing a task between the two clears both.
   * Nothing may follow it, and a Ref to any task but the setup must be `optional()`.
   */
  teardownOf?: Task<unknown>;
  /**
   * With `rules: "airflow"`, in place of `teardownOf`. A teardown's setups are those that it comes right after. It
   * runs when all that it follows has ended, if one of its setups succeeded.
   */
  role?: "setup" | "teardown";
  /** For the role "teardown": the run fails if it does. Default false. */
  failsRun?: boolean;
  /** With `rules: "airflow"`: only a backfill, or a run with a logical date between these, has this task. */
  dates?: {
    /** The first logical date. */
    start?: string | Date;
    /** The last. */
    end?: string | Date;
  };
}

export interface GroupOptions extends AboutOptions {
  /** With false, the ids of its tasks do not begin with its own. Default true. */
  prefixIds?: boolean;
}

export interface MapOptions<E> {
  /** The list. A Ref adds an edge. */
  over: RefTo<readonly E[]> | readonly E[];
  /** How many elements may run at once, in one run. */
  concurrency?: number;
  /** What to show in place of an element's index. */
  label?: (item: E) => string;
}

/** Under any other rule an upstream task may have left no output, and the type says so. */
type Input<I, R> = [R] extends ["all_success"] ? Resolved<I, never> : Resolved<I, undefined>;

/** Adds tasks to a DAG, or to one of its groups. `P` is the type of the DAG's params. */
export interface Builder<P> {
  /** The run's params, for a task's `input`. */
  readonly params: Ref<P>;
  /** The run's id, dates and so on, for a task's `input`. */
  readonly run: Ref<RunInfo>;
  // No call has the right count of arguments for both overloads. If one did, TypeScript 7 would give only the last one's error.
  /** Adds a task. One with no body only joins edges, and never reaches a worker. */
  task<T = void, I = {}, R extends TriggerRule = "all_success">(
    id: TaskId<T>,
    bodyOrOptions?: Body<Context<P, {}>, T> | TaskOptions<I, R>,
  ): Task<T>;
  /**
   * Adds a task with an input, edges or a policy.
   *
   * @example
   * d.task("load", { input: { rows: extract.output }, retries: 2 }, ({ input }) => input.rows.length);
   */
  task<T = void, I = {}, R extends TriggerRule = "all_success">(
    id: TaskId<T>,
    options: TaskOptions<I, R>,
    body: Body<Context<P, Input<I, R>>, T> | undefined,
  ): Task<T>;
  /**
   * Adds a task with one instance for each element of a list, counted at run time. To the tasks below it is one task:
   * failed if an instance is, and otherwise successful, even with no elements. The output is the successful instances'
   * outputs, in order.
   */
  map<E, T, I = {}, R extends TriggerRule = "all_success">(
    id: TaskId<T>,
    options: TaskOptions<I, R> & MapOptions<E>,
    body: (
      ctx: Context<P, Input<I, R>> & {
        /** This instance's element of the list. */
        item: E;
        /** Its place in the list, from 0. */
        index: number;
      },
    ) => T | Promise<T>,
  ): MappedTask<T>;
  /**
   * Adds a task that runs an operator for each element of a list.
   *
   * @example
   * d.map("compress", { over: files.output, operator: (file) => shell`gzip ${file.path}` });
   */
  map<E, T>(
    id: TaskId<T>,
    options: Omit<TaskOptions<never, TriggerRule>, "input"> &
      MapOptions<E> & {
        /** Is called once, as the DAG is laid out, with a Ref to the element. */
        operator: (item: Ref<E>) => Operator<T>;
      },
  ): MappedTask<T>;
  /** Adds a group, whose tasks have the ids `group.task`. A function that takes a Builder is a reusable sub-DAG. */
  group<R>(id: string, build: (g: Builder<P>) => R): Group<R>;
  /** Adds a group with options. */
  group<R>(id: string, options: GroupOptions, build: (g: Builder<P>) => R): Group<R>;
  /**
   * Adds a copy of a group for each element of a list. Each copy advances by itself. The output is that of the task
   * which `build` returns, from each copy in which it succeeded.
   */
  mapGroup<E, T>(
    id: string,
    options: MapOptions<E> &
      GroupOptions & {
        /** What to wait for, beside the task whose output is in `over`. */
        after?: readonly Upstream[];
      },
    build: (g: Builder<P>, item: Ref<E>) => Task<T>,
  ): Task<T[]>;
  /**
   * Makes each step run after the one before: `chain(a, [b, c], e)` is Airflow's `a >> [b, c] >> e`.
   * Two lists side by side join pairwise, and must be of one length.
   */
  chain(...steps: (Upstream | readonly Upstream[])[]): void;
}
