// The types that the SDK and the client share, so that a trigger is checked against the params of its DAG.

/** Exists only in types, where it carries the type of a DAG's params. */
declare const paramsType: unique symbol;

/** A pipeline. `ParamsIn` is the type of the params that it is triggered with. */
export interface Dag<ParamsIn = unknown> {
  /** The id that `dag` was given. */
  readonly id: string;
  readonly [paramsType]: ParamsIn;
}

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
