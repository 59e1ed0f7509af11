export type { Duration } from "@zonda/core/duration";
export type { RunState, TaskState } from "@zonda/core/states";
export type { TriggerRule } from "@zonda/core/trigger-rules";
export type { Body, Builder, Edge, Group, Task, TaskOptions, Upstream } from "./builder.ts";
export type { Context, RunInfo } from "./context.ts";
export { type Dag, type DagOptions, dag, type WithParams } from "./dag.ts";
export type { TaskPolicy } from "./policy.ts";
export type { Ref, RefTo } from "./ref.ts";
