export { type AttemptId, AttemptWriter } from "./attempt-writer.ts";
export { isCheckLogWorthKeeping } from "./check-log.ts";
export { followLog } from "./follow.ts";
export { type LogPage, readLog } from "./reads.ts";
