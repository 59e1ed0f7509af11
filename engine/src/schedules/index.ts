export { pausedAmong } from "./paused-dags.ts";
export { readNextRuns } from "./reads.ts";
