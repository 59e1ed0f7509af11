export type { PlannedDate } from "./plan-dates.ts";
export type { BackfillProgress } from "./progress.ts";
export {
  type BackfillDate,
  type BackfillPreview,
  type BackfillRow,
  listBackfillDates,
  listBackfills,
  readBackfill,
  readBackfillOfRun,
  readBackfillParams,
  readBackfillPreview,
  readProgress,
} from "./reads.ts";
