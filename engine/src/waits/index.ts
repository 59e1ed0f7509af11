export { cancelTriggered } from "./cancel-triggered.ts";
export { recordJob } from "./record-outside-job.ts";
export { triggerFromTask } from "./trigger-from-task.ts";
