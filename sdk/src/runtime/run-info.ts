import type { RunFacts } from "@zonda/core/runs";
import { calendarDay } from "../authoring/calendar.ts";
import type { RunInfo } from "../authoring/context.ts";

/** Every Date is a copy, since a body may change the one that it is given. */
export function runInfo(run: RunFacts, timezone: string): RunInfo {
  return {
    dagId: run.dagId,
    runId: run.runId,
    type: run.type,
    logicalDate: new Date(run.logicalDate),
    interval: { start: new Date(run.intervalStart), end: new Date(run.intervalEnd) },
    dueAt: new Date(run.dueAt),
    assets: run.assets.map((update) => ({ ...update })),
    previousSuccess: run.previousSuccess ? new Date(run.previousSuccess) : undefined,
    url: run.url,
    ds: calendarDay(run.logicalDate, timezone),
  };
}
