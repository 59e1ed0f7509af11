import type { TaskSpec } from "../../dags/manifest.ts";
import type { Run } from "../rows.ts";

/** Airflow leaves such a task out of the run, unless that is a backfill. So here it is pending until nothing else is left. */
export function isOutsideDates({ logicalDate, type }: Run, { dates }: TaskSpec): boolean {
  if (!dates || !logicalDate || type === "backfill") return false;
  const { start, end } = dates;
  return (start !== undefined && logicalDate < new Date(start)) || (end !== undefined && logicalDate > new Date(end));
}
