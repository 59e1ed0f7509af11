export { FolderCheck } from "./folder-check.ts";
export { Health } from "./health.ts";
export { logMilestones } from "./log-lines.ts";
export { shareProblems } from "./shared-problems.ts";
export { exportTraces } from "./traces.ts";
