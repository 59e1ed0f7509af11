import type { Live } from "../servers/live.ts";
import type { Connection, Dag, LoadError, Run, Variable } from "../servers/reads.ts";
import type { TaskOutcome } from "../servers/task-outcomes.ts";

/** A row carries its server, so that an action begun on it ends there even if another comes into use. */
export type DagNode = { kind: "dag"; live: Live; dag: Dag };
export type RunNode = { kind: "run"; live: Live; run: Run };
export type TaskNode = { kind: "task"; live: Live; run: Run; task: TaskOutcome };
export type ErrorNode = { kind: "error"; live: Live; error: LoadError };
type NoRunsNode = { kind: "no runs"; live: Live };
export type Node = DagNode | RunNode | TaskNode | ErrorNode | NoRunsNode;

export type VariableNode = { live: Live; variable: Variable };
export type ConnectionNode = { live: Live; connection: Connection };
