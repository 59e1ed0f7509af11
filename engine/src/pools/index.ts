export { recordStart } from "./rates.ts";
export { listPools, readUsedSlots } from "./reads.ts";
