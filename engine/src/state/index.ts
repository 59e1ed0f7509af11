export { readState, sealState } from "./for-tasks.ts";
export { listState, shownState, type StateRow } from "./reads.ts";
