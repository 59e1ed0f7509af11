export { cancelTriggered } from "./cancel-triggered.ts";
export { recordJob } from "./record-outside-job.ts";
export { triggerFromTask } from "./trigger-from-task.ts";
export { readDag, readRuns } from "./read-runs.ts";
export { triggerNamedRun } from "./trigger-named-run.ts";
