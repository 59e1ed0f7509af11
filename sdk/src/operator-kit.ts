// What `import … from "zonda/operator"` gives: the tools with which the built-in operators are written.
export { type Wait } from "@zonda/core/dags/wait";
export { shortText } from "@zonda/core/errors/failure";
export { Refusal } from "@zonda/core/errors/refusal";
export { suggestion } from "@zonda/core/errors/suggestion";
export { LIMITS } from "@zonda/core/limits";
export { RUN_STATES, TASK_STATES } from "@zonda/core/runs/states";
export { LONGEST_TIMER_MS } from "@zonda/core/time/duration";
export { decode, encode } from "@zonda/core/values/codec";
export { isPlainObject } from "@zonda/core/values/storable";
export { blueprintOf, dagIdOf, isDag } from "./authoring/build/blueprint.ts";
export { layoutOf } from "./authoring/build/layout.ts";
export { blaming, callSite, type CallSite, invalid } from "./authoring/build/mistake.ts";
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
export { type OperatorTraits } from "./authoring/operators/define-operator.ts";
export { makeOperator, type Operation, type Step, type StepCall } from "./authoring/operators/operation.ts";
export { polling } from "./authoring/operators/polling.ts";
export { type Ready, WAIT_READERS, waitPolicy } from "./authoring/operators/wait-options.ts";
export { declaredBy, describeIssues, jsonSchemaOf } from "./authoring/schemas.ts";
export { Final } from "./runtime/ending.ts";
export { readJson, writeJson } from "./runtime/json.ts";
export { RetryableError } from "./runtime/retry-after.ts";
export { isError } from "./runtime/to-failure.ts";
export { type Keeping, refuseKeptRefs } from "./templates/text/keep-text.ts";
export { type HoleValue, holeValue, isZoned, valueText } from "./templates/text/parts.ts";
export { isText, PROSE } from "./templates/text/pieces.ts";
export { makeText } from "./templates/text/text.ts";
