export type { Connection } from "@zonda/core/connection";
export type { Duration } from "@zonda/core/duration";
export type { RunState, TaskState } from "@zonda/core/states";
export type { TriggerRule } from "@zonda/core/trigger-rules";
export { type Asset, asset } from "./asset.ts";
export type { Builder, Edge, Group, Task, TaskOptions, Upstream } from "./builder.ts";
export { findClient, importClient } from "./client-package.ts";
export type { Context, RunInfo } from "./context.ts";
export { type Dag, type DagOptions, dag, type Schedule, type WithParams } from "./dag.ts";
export { include } from "./include.ts";
export { file, jinja } from "./jinja/jinja.ts";
export type { Body, Notice, Notifier, Operator } from "./operator.ts";
export { approval } from "./operators/approval.ts";
export { isBetween, isLatestRun, isWeekday } from "./operators/conditions.ts";
export { defineOperator } from "./operators/define-operator.ts";
export { sensor, waitForFile } from "./operators/sensors.ts";
export { triggerDag } from "./operators/trigger-dag.ts";
export { waitForTask } from "./operators/wait-for-task.ts";
export type { WaitOptions } from "./operators/wait-options.ts";
export { waitUntil } from "./operators/wait-until.ts";
export { optional } from "./optional.ts";
export type { TaskPolicy } from "./policy.ts";
export { type PythonCode, type PythonOptions, python } from "./python/python.ts";
export type { Hole, Lazy, Ref, RefTo, Text } from "./ref.ts";
export { email } from "./services/email.ts";
export { http } from "./services/http.ts";
export { slack } from "./services/slack.ts";
export { LastLine } from "./shell/last-line.ts";
export { describeExit, type Exit, type Program, runProgram } from "./shell/program.ts";
export { shell } from "./shell/shell.ts";
export { type KeptText, type Outline, type Part, partText } from "./text/parts.ts";
export { ident, text } from "./text/text.ts";
export { variable } from "./variable.ts";
export type {
  SqlBatch,
  SqlColumn,
  SqlDialect,
  SqlDriver,
  SqlParameter,
  SqlSession,
  SqlTable,
  SqlValue,
} from "./sql/driver.ts";
export { RowStream as SqlRowStream } from "./sql/row-stream.ts";
export { readRows, sqlArguments, writeRows } from "./sql/rows.ts";
export { type SqlOptions, sql } from "./sql/sql.ts";
export { type TransferOptions, transfer } from "./sql/transfer.ts";
export { sqlValues } from "./sql/values.ts";
export { type ConnectionExtras, connectionExtras, type ExtraNames } from "./connection-extras.ts";
export { isLocalHost } from "./local-host.ts";
export { unlessAborted } from "./unless-aborted.ts";
