export type { ClearResult } from "./clear.ts";
export type { Marked } from "./mark.ts";
export type { Cleared } from "./plan-clear.ts";
export { readClearPreview, readMarkPreview } from "./reads.ts";
