export { Health } from "./health.ts";
export { logMilestones } from "./log-lines.ts";
export { exportTraces } from "./traces.ts";
