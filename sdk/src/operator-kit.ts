// What `import … from "zonda/operator"` gives: the tools with which the built-in operators are written.
export type { Wait } from "@zonda/core/dags/wait";
export { shortText } from "@zonda/core/errors/failure";
export { Refusal } from "@zonda/core/errors/refusal";
export { suggestion } from "@zonda/core/errors/suggestion";
export { LIMITS } from "@zonda/core/limits";
export { RUN_STATES, TASK_STATES } from "@zonda/core/runs/states";
export { LONGEST_TIMER_MS } from "@zonda/core/time/duration";
export { decode, encode } from "@zonda/core/values/codec";
export { isPlainObject } from "@zonda/core/values/storable";
export { definitionOf as blueprintOf, dagIdOf, isDag } from "./authoring/build/definition.ts";
export { taskGraphOf as layoutOf } from "./authoring/build/task-graph.ts";
export { atCallSite as blaming, callSite, type CallSite, NonRetryableError as Final } from "./authoring/errors.ts";
export { invalid, isError } from "./templates/errors.ts";
export {
  asGiven,
  boolean,
  date,
  duration,
  identifier,
  integer,
  isFunction,
  lazy,
  listOf,
  oneOf,
  options,
  plainObject,
  type Reader,
  required,
  schema,
  string,
  userFunction,
  wrong,
} from "./authoring/build/readers.ts";
export { targetOf } from "./authoring/build/refs.ts";
export { timeOfDay, weekday } from "./authoring/calendar.ts";
export { includedPath, includedText } from "./authoring/include.ts";
export {
  exactString,
  namesOfTexts,
  optionsAtLoad,
  recordOf,
  scalarText,
  textParts,
} from "./authoring/operators/arguments.ts";
export type { OperatorTraits } from "./authoring/operators/define-operator.ts";
export { makeOperator, type Operation, type Step, type StepCall } from "./authoring/operators/operation.ts";
export { polling } from "./authoring/operators/polling.ts";
export { type Ready, WAIT_READERS, waitPolicy } from "./authoring/operators/wait-options.ts";
export { declaredBy, describeIssues, jsonSchemaOf } from "./authoring/schemas.ts";
export { readJson, writeJson } from "./runtime/json.ts";
export { RetryableError } from "./runtime/retry-after.ts";
export { type KeepTextOptions as Keeping, refuseKeptRefs } from "./authoring/text/keep-text.ts";
export { type HoleValue, holeValue, isZoned, valueText } from "./templates/parts.ts";
export { isText, PROSE } from "./authoring/text/pieces.ts";
export { makeText } from "./authoring/text/text.ts";
