import type { Manifest } from "@zonda/core/dags";
import type { Failure } from "@zonda/core/errors";
import type { RunFacts } from "@zonda/core/runs";

/** A custom timetable's runs are listed at load. If it has more, the last one fails, so that someone is told. */
export function endOfListedRuns(
  { schedule }: Manifest,
  run: Pick<RunFacts, "type" | "logicalDate">,
): Failure | undefined {
  if (schedule?.type !== "dates" || !schedule.airflow?.listed?.goesOn || run.type !== "scheduled") return undefined;
  if (run.logicalDate.toISOString() !== schedule.dates.at(-1)) return undefined;
  return {
    name: "ScheduleEnded",
    message:
      "This is the last run that the custom timetable gave when the DAG was loaded. Deploy the DAG again to list more, and then clear this run.",
  };
}
