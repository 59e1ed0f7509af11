// What `import … from "zonda"` gives: the SDK, and the operators that need no other package.
export * from "@zonda/sdk";
export { findClient, importClient } from "./client-packages/import-client.ts";
export { approval } from "./approval/approval.ts";
export { isBetween, isLatestRun, isWeekday } from "./conditions/conditions.ts";
export { sensor, waitForFile } from "./sensors/sensors.ts";
export { triggerDag } from "./trigger-dag/trigger-dag.ts";
export { waitForEvent } from "./wait-for-event/wait-for-event.ts";
export { waitForTask } from "./wait-for-task/wait-for-task.ts";
export { waitUntil } from "./wait-until/wait-until.ts";
export { type PythonCode, type PythonOptions, python } from "./python/python.ts";
export { email } from "./email/email.ts";
export { http } from "./http/http.ts";
export { slack } from "./slack/slack.ts";
export { LastLine } from "./process/last-line.ts";
export { describeExit, type Exit, type Program, runProgram } from "./process/program.ts";
export { shell } from "./shell/shell.ts";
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
export { type ConnectionExtras, connectionExtras, type ExtraNames } from "./connections/extras.ts";
export { isLocalHost } from "./connections/local-host.ts";
export { unlessAborted } from "./client-packages/unless-aborted.ts";
