import { isFinished, type RunState } from "@zonda/core/runs";
import type { RunInterval } from "@zonda/core/timetable";
import type { Backfill, Transaction } from "@zonda/prisma/database";
import { DECIDING_RUN_FIRST, EVERY_RUN } from "../runs/every-run.ts";

export interface PlannedDate extends RunInterval {
  /** "skip": it has succeeded. "wait": it has a run under way, and is judged again when that ends. */
  action: "run" | "markSuccess" | "skip" | "wait";
  /** The run that says where the date stands: one under way, or else the newest. */
  existing: { runId: string; state: RunState } | null;
}

/** What a backfill does with each date, as things stand. The dry run and the backfill itself both ask this. */
export async function planDates(
  client: Transaction,
  { dagId, rerun, markSuccess }: Pick<Backfill, "dagId" | "rerun" | "markSuccess">,
  dates: readonly RunInterval[],
): Promise<PlannedDate[]> {
  const [first, last] = [dates[0]?.logicalDate, dates.at(-1)?.logicalDate];
  if (!first || !last) return [];
  const runs = await client.$queryRaw<{ logicalDate: Date; runId: string; state: RunState }[]>`
    SELECT DISTINCT ON ("logicalDate") "logicalDate", "runId", state FROM ${EVERY_RUN}
    WHERE "dagId" = ${dagId} AND "logicalDate" BETWEEN ${first} AND ${last}
      AND "logicalDate" = ANY(${dates.map(({ logicalDate }) => logicalDate.toISOString())}::timestamptz[])
    ORDER BY "logicalDate", ${DECIDING_RUN_FIRST}`;
  const byDate = new Map(runs.map(({ logicalDate, ...run }) => [logicalDate.getTime(), run]));

  const actionFor = (state: RunState | undefined): PlannedDate["action"] => {
    if (state && !isFinished(state)) return "wait";
    if (state === "success" && !rerun) return "skip";
    return markSuccess ? "markSuccess" : "run";
  };
  return dates.map(({ logicalDate, intervalStart, intervalEnd }) => {
    const existing = byDate.get(logicalDate.getTime()) ?? null;
    return { logicalDate, intervalStart, intervalEnd, action: actionFor(existing?.state), existing };
  });
}
