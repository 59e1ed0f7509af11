export { type AttemptId, AttemptWriter } from "./attempt-writer.ts";
export { isCheckLogWorthKeeping, lengthNotToCopy, markOfCopy } from "./check-log.ts";
export { followLog } from "./follow.ts";
export { type LogPage, readLog } from "./reads.ts";
