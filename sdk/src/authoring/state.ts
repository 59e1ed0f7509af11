import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";

/** Values that outlive the run, such as a cursor. They are the DAG's or, under `perKey`, those of the run's key. */
export interface State {
  /** The value, put through the schema. A name that is unset gives the default, as it is. */
  get<S extends Schema, D = undefined>(
    this: void,
    name: string,
    options: {
      /** Checks the value, and gives its type. */
      schema: S;
      /** What an unset name gives. */
      default?: D;
    },
  ): Promise<Schema.InferOutput<S> | D>;
  /** The value, or the default if the name is unset. Its type is not checked. */
  get<T>(
    this: void,
    name: string,
    options: {
      /** What an unset name gives. */
      default: T;
    },
  ): Promise<T>;
  /** The value, or undefined if the name is unset. Its type is not checked. */
  get<T = unknown>(this: void, name: string): Promise<T | undefined>;
  /** It is stored with this attempt's success, and never without it. Undefined unsets the name. */
  set(this: void, name: string, value: unknown): Promise<void>;
}
