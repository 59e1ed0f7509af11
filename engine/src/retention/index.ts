export type { Cleaned } from "./clean.ts";
export { cleanAndAudit, previewClean } from "./clean-database.ts";
