export { recordStart } from "./rates.ts";
export { listPools, readUsedSlots } from "./reads.ts";
export type { ImportedPools } from "./commands.ts";
