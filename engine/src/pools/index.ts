export { listPools, readUsedSlots } from "./reads.ts";
