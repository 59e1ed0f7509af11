export { readState, sealState } from "./for-tasks.ts";
