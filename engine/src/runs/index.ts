export type { StoredHookFailure } from "./hook-failures.ts";
export { type InstanceRow, listInstances, readAttempts, readInstance } from "./instance-reads.ts";
export { COLUMNS_PER_UPDATE, followGrid, type GridUpdate } from "./live/grid.ts";
export { followReason, type ReasonUpdate } from "./live/reason.ts";
export { followRun, INSTANCES_PER_UPDATE, type LiveProgress, type RunUpdate } from "./live/run.ts";
export { followRunList, type RunListUpdate, RUNS_PER_UPDATE } from "./live/run-list.ts";
export { listRuns, readHookFailuresOfRun, readReason, readRun, readRunByKey, type RunRow } from "./reads.ts";
export { type ElementCount, readRunStates, type StateCount } from "./run-states.ts";
