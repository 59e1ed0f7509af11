import type { AirflowTiming, Delta, Manifest, ScheduleSpec } from "@zonda/core/dags";
import { invalid } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { fromCroniter, readSchedule } from "@zonda/core/timetable";
import { conditionOf } from "./assets.ts";
import { listedSchedule } from "./custom-timetable.ts";
import type { DagFacts, DeltaFacts, TimetableFacts, ZoneFacts } from "./facts.ts";
import { unsupported } from "./load-error.ts";

/** A cron timetable's zone is the DAG's, even where the DAG's dates are in another. */
export function scheduleOf(dag: DagFacts): Pick<Manifest, "schedule" | "timezone"> {
  const time = ("time" in dag.timetable && dag.timetable.time) || dag.timetable;
  const cronZone = "timezone" in time ? time.timezone : undefined;
  const timezone = zoneName(cronZone ?? dag.timezone);
  if (!timezone && cronZone !== undefined) {
    throw unsupported("A cron schedule at a fixed offset that is not whole hours", "Use the name of its time zone.");
  }
  return { timezone: timezone ?? "UTC", schedule: formOf(dag.timetable, dag, timezone ?? "UTC") };
}

function zoneName(zone: ZoneFacts): string | undefined {
  if (typeof zone === "string") return zone;
  if (zone === 0) return "UTC";
  // The signs of these names are the other way round.
  return zone % 3_600 === 0 ? `Etc/GMT${zone > 0 ? "-" : "+"}${Math.abs(zone) / 3_600}` : undefined;
}

function formOf(timetable: DagFacts["timetable"], dag: DagFacts, timezone: string): ScheduleSpec | undefined {
  const { paused, catchup, start, end } = dag;
  const common = { paused, catchup, ...(start && { start }), ...(end && { end }), airflow: {} };
  const read = (schedule: unknown, airflow: AirflowTiming = {}): ScheduleSpec | undefined => {
    const form = readSchedule({ schedule, rules: "airflow" }, timezone);
    return form && { ...form, ...common, airflow };
  };
  if ("name" in timetable) return { ...common, ...listedSchedule(timetable, catchup) };
  const { kind, crons, assets, time, restrictToEvents } = timetable;
  switch (kind) {
    case "NullTimetable":
      return undefined;
    case "OnceTimetable":
      return read("@once");
    case "CronTriggerTimetable":
    case "MultipleCronTriggerTimetable":
      return read({ at: crons.flatMap(fromCroniter) }, triggerTiming(timetable));
    case "CronDataIntervalTimetable":
      return read(crons.flatMap(fromCroniter));
    case "DeltaTriggerTimetable":
      return { ...common, ...every(timetable), airflow: { interval: deltaOf(timetable.interval) } };
    case "DeltaDataIntervalTimetable":
      return { ...common, ...every(timetable) };
    case "EventsTimetable":
      return read(
        { dates: timetable.dates.map((date) => new Date(date)) },
        restrictToEvents ? { restrictToEvents } : {},
      );
    case "AssetTriggeredTimetable":
    case "AssetOrTimeSchedule": {
      const timed = time && formOf(time, dag, timezone);
      // Airflow never finds an empty list of assets to be updated.
      if (!assets || (assets.kind === "AssetAll" && assets.parts?.length === 0)) return timed;
      const condition = conditionOf(assets);
      return timed
        ? { ...timed, assets: condition }
        : { type: "assets", ...condition, paused, catchup: false, airflow: {} };
    }
    default:
      throw unsupported(kind === "ContinuousTimetable" ? 'The schedule "@continuous"' : `The timetable ${kind}`);
  }
}

function triggerTiming({ interval: given, runImmediately }: TimetableFacts): AirflowTiming {
  const interval = deltaOf(given);
  return {
    ...((interval.ms > 0 || interval.months !== undefined) && { interval }),
    ...(runImmediately !== undefined && { runImmediately }),
  };
}

function every({ delta }: TimetableFacts): { type: "every" } & Delta {
  const length = deltaOf(delta);
  if (length.months || length.ms >= LIMITS.everyMs) return { type: "every", ...length };
  throw invalid(`Its schedule is shorter than the limit of ${LIMITS.everyMs} ms.`);
}

function deltaOf({ months = 0, ms, absolute = [] }: DeltaFacts = { ms: 0 }): Delta {
  if (absolute.length > 0)
    throw unsupported(`A relativedelta with ${absolute.join("= and ")}=`, "Use a cron schedule.");
  if (months < 0 || ms < 0) throw unsupported("A negative delta or interval");
  return { ms, ...(months > 0 && { months }) };
}
