import type { Manifest } from "@zonda/core/dags";
import type { Instance } from "@zonda/core/planner";
import type { InstanceId, Report, RunFacts, RunServices, ValueReaders } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { ExecutionRequest } from "../../runtime/call-scope.ts";
import type { Secrets } from "../../runtime/secrets.ts";
import type { Clock } from "./clock.ts";
import type { LocalPool } from "./local-admission.ts";
import type { GivenEvent } from "./memory-events.ts";

export interface OnlyTask {
  taskId: string;
  /** One element of a mapped task, or one copy of a task in a mapped group. */
  mapIndex?: number;
  /** Replaces the task's `input` or, if it is an operator that takes any, its arguments. */
  input?: Encoded;
  /** The outputs and XComs of the other tasks, from a stored run. */
  upstream?: ValueReaders;
}

export interface LocalRunOptions {
  manifest: Manifest;
  params: Encoded;
  /** As it was typed. Default now. */
  logicalDate?: string | Date;
  labels?: unknown;
  /** What it should take from a stored run, such as its interval. */
  facts?: Partial<RunFacts>;
  only?: OnlyTask;
  /** By name. Any other pool has room for all. */
  pools?: ReadonlyMap<string, LocalPool>;
  /** Where Variables and Connections come from. By default there are none but those that the run sets. */
  secrets?: Secrets;
  /** What `ctx.state` starts with. By default nothing. */
  state?: ReadonlyMap<string, Encoded | null>;
  /** As if sent, in this order, before the run was made. */
  events?: readonly GivenEvent[];
  clock: Clock;
  /** Makes one call and applies its time-out. It must settle soon after `signal` aborts. */
  perform(this: void, execution: ExecutionRequest, services: RunServices, signal: AbortSignal): Promise<Report>;
  /** Without it, a task that triggers another DAG fails. */
  triggerRun?: RunServices["triggerRun"];
  /** Calls at once. The DAG's `maxActiveTasks` holds as well. */
  concurrency?: number;
  /** Cancels the run, which then resolves as "cancelled" once every call has settled. */
  signal?: AbortSignal;
  /** Told the instances that changed, beginning with all of them. */
  onChange?(this: void, instances: Instance[]): void;
  onProgress?(this: void, instance: InstanceId, done: number, total: number): void;
}
