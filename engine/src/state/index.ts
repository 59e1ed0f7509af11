export { readState, sealState } from "./for-tasks.ts";
export { listState, shownState, type StateRow } from "./reads.ts";
export { deleteStoreEntries, readStoreEntry, writeStoreEntry } from "./stores.ts";
