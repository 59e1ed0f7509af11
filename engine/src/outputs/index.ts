export { readElementValues } from "./element-values.ts";
export { findValues, listValues } from "./find-values.ts";
export { type StoreLocation, StoreUnreachableError } from "./objects.ts";
export { readRunOutput, readShownRunOutput } from "./run-output.ts";
export { readOutput, readParams, readXComs } from "./shown-reads.ts";
export type { NamedValue } from "./shown-value.ts";
export { type OutputSettings, OutputStore } from "./store.ts";
export { storeLargeValues } from "./store-large-values.ts";
export { ValueReader } from "./value-reader.ts";
