// What a TypeScript DAG leaves to Airflow's library.
import type { NotifierName } from "../dags/manifest.ts";
import type { SourcePosition } from "../errors/failure.ts";
import type { Encoded } from "../values/codec.ts";

/** An operator's class, and an object of its arguments. A duration among them is `{ $timedelta: "5m" }`. */
export interface AirflowOperatorCall {
  classPath: string;
  args: Encoded;
}

/** The rest of a call, which its runner hands to the worker. With no operator, it is that of the DAG which this one replaces. */
export interface PythonWork {
  operator?: AirflowOperatorCall;
  /** The task's notifiers that are its Python callbacks, which its own process calls. */
  calledByTask?: NotifierName[];
}

/** One such place in a DAG, for the loader to check. */
export type PythonUse = { dagId: string; taskId?: string; source?: SourcePosition } & (
  | ({ type: "operator" /** The arguments that are known only in a run. */; unknown: string[] } & AirflowOperatorCall)
  | { type: "task" | "elements" | "callbacks" | "schedule" | "params" }
);
