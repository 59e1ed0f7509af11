// The types that the SDK and the client share, so that a trigger and its result are checked against their DAG.
import type { RunState } from "../runs/states.ts";

/** Exists only in types, where it carries those of a DAG. */
declare const types: unique symbol;

/**
 * A pipeline. `ParamsIn` is the type of the params that it is triggered with, and `Output` that of a run's output.
 * `Tasks` describes the tasks that its builder returns by name.
 */
export interface Dag<ParamsIn = unknown, Output = unknown, Tasks = unknown> {
  /** The id that `dag` was given. */
  readonly id: string;
  readonly [types]: { params: ParamsIn; output: Output; tasks: Tasks };
}

/** The type of the params that a DAG is triggered with: `ParamsOf<typeof orders>`. */
export type ParamsOf<D extends Dag> = D[typeof types]["params"];

/** The type of a DAG's output: `OutputOf<typeof orders>`. */
export type OutputOf<D extends Dag> = D[typeof types]["output"];

/** Where a run stands, and its output, which it has only once it has succeeded. */
export type Ending<Output> =
  | {
      /** Where the run stands. */
      state: "success";
      /** What the DAG's builder returned, with each task and Ref replaced by its value. */
      output: Output;
    }
  | {
      /** Where the run stands. */
      state: Exclude<RunState, "success">;
      /** Only a run that has succeeded has one. */
      output?: undefined;
    };

/** The options of a trigger. They, and `params` in them, are required if the DAG has a param with no default. */
export type WithParams<P, O> = {} extends P
  ? [
      options?: O & {
        /** The run's params. */
        params?: unknown;
      },
    ]
  : [
      options: O & {
        /** The run's params. */
        params: unknown;
      },
    ];
