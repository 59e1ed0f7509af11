import { isDeepStrictEqual } from "node:util";
import type { AssetCondition, Manifest, ScheduleSpec } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import { formatDuration } from "@zonda/core/time";
import { readSchedule } from "@zonda/core/timetable";
import { Code } from "./code.ts";

/** The options that give the same schedule, which is proved by reading them back. Nothing if there are none such. */
export function scheduleOptions({ schedule: spec, timezone }: Manifest): object | undefined {
  const zone = timezone === "UTC" ? undefined : timezone;
  if (!spec) return { timezone: zone };
  const { start, end, catchup, paused } = spec;
  const options = (asset: (uri: string) => unknown): object => ({
    schedule: formOf(spec, asset),
    timezone: zone,
    start: start && dateText(start, timezone),
    end: end && instantText(end),
    catchup: catchup || undefined,
    paused: paused ? undefined : false,
  });
  try {
    const read = readSchedule({ ...options((uri) => ({ uri })), rules: "airflow" }, timezone);
    return isDeepStrictEqual(plain(read), plain(spec)) ? options((uri) => new Code("asset", uri)) : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value ?? null));
}

/** A day, if the instant is its first. */
export function dateText(instant: string, timezone: string): string {
  return timezone === "UTC" && instant.endsWith("T00:00:00.000Z") ? instant.slice(0, 10) : instantText(instant);
}

export function instantText(instant: string): string {
  return instant.replace(".000Z", "Z");
}

function formOf(spec: ScheduleSpec, asset: (uri: string) => unknown): unknown {
  const partsOf = ({ uris, nested = [] }: AssetCondition): unknown[] => [
    ...uris.map(asset),
    ...nested.map((each) => ({ [each.when]: partsOf(each) })),
  ];
  const condition = spec.type === "assets" ? spec : spec.assets;
  if (!condition) return timeOf(spec);
  return { assets: partsOf(condition), when: condition.when === "any" ? "any" : undefined, or: timeOf(spec) };
}

function timeOf(spec: ScheduleSpec): unknown {
  const interval = spec.airflow?.interval && formatDuration(spec.airflow.interval.ms);
  switch (spec.type) {
    case "cron":
      return spec.expression;
    case "at":
      return { at: spec.expression, interval };
    case "every":
      return { every: formatDuration(spec.ms), interval };
    case "dates":
      return { dates: spec.dates.map(instantText) };
    case "once":
      return "@once";
    case "assets":
      return undefined;
  }
}
