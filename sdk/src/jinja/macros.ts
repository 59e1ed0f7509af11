import { DateTime } from "luxon";
import { Moment, Span, withLength } from "./moment.ts";
import { callable, numberOf, str } from "./python.ts";
import { strftime, strptime } from "./strftime.ts";

/** Airflow's filters for dates. A `ts` is in UTC, as in Airflow, so that no change of the clocks gives two runs the same. */
export const DATE_FILTERS = {
  ds: ({ time }: Moment): string => strftime(time, "%F"),
  ds_nodash: ({ time }: Moment): string => strftime(time, "%Y%m%d"),
  ts: (moment: Moment): string => inUtc(moment).iso("T"),
  ts_nodash: (moment: Moment): string => strftime(inUtc(moment).time, "%Y%m%dT%H%M%S"),
  ts_nodash_with_tz: (moment: Moment): string => inUtc(moment).iso("T").replace(/[-:]/g, ""),
};

function inUtc(moment: Moment): Moment {
  return moment.kind === "instant" ? moment.at(moment.time.toUTC()) : moment;
}

/** Airflow's `macros`. A time that names no zone is read in the DAG's. */
export function macros(zone: string): Record<string, unknown> {
  const datetime = callable(["year", "month", "day", "hour", "minute", "second"], (...fields) => {
    const [year, month, day, hour, minute, second] = fields.map((field) => numberOf(field ?? 0));
    return new Moment(DateTime.fromObject({ year, month, day, hour, minute, second }, { zone }), "wall");
  });
  const parsed = callable(["text", "format"], (text, format) => {
    const time = strptime(str(text), str(format), zone);
    return new Moment(time, str(format).includes("%z") ? "instant" : "wall");
  });
  return {
    ds_add: callable(["ds", "days"], (ds, days) =>
      strftime(strptime(str(ds), "%Y-%m-%d", "UTC").plus({ days: numberOf(days) }), "%F"),
    ),
    ds_format: callable(["ds", "input_format", "output_format"], (ds, from, to) =>
      strftime(strptime(str(ds), str(from), "UTC"), str(to)),
    ),
    datetime: Object.assign(datetime, { strptime: parsed }),
    timedelta: withLength((length) => new Span(length), ["days", "seconds"]),
    dateutil: { relativedelta: { relativedelta: withLength((length) => new Span(length)) } },
  };
}
