import { invalid } from "@zonda/core/errors";
import { DateTime } from "luxon";
import { callable } from "../python/callable.ts";
import { PyDatetime } from "../python/datetime.ts";
import { dumps } from "../python/json.ts";
import { strptime } from "../python/strftime.ts";
import { PyTimedelta, withTimedelta } from "../python/timedelta.ts";
import { numberOf, PyRecord, str, textOf, wholeOf } from "../python/values.ts";

/** Airflow's filters for dates. A `ts` is in UTC, as in Airflow, so that no change of the clocks gives two runs the same. */
export const DATE_FILTERS = {
  ds: (moment: PyDatetime): string => moment.strftime("%F"),
  ds_nodash: (moment: PyDatetime): string => moment.strftime("%Y%m%d"),
  ts: (moment: PyDatetime): string => inUtc(moment).iso("T"),
  ts_nodash: (moment: PyDatetime): string => inUtc(moment).strftime("%Y%m%dT%H%M%S"),
  ts_nodash_with_tz: (moment: PyDatetime): string => inUtc(moment).iso("T").replace(/[-:]/g, ""),
};

function inUtc(moment: PyDatetime): PyDatetime {
  return moment.kind === "instant" ? moment.inZone("UTC") : moment;
}

/** Airflow's `macros`. A time that names no zone is read in the DAG's. */
export function macros(zone: string): PyRecord {
  const datetime = callable(["year", "month", "day", "hour?", "minute?", "second?", "microsecond?"], (...fields) => {
    const [year, month, day, hour, minute, second, microsecond] = fields.map((field) => wholeOf(field ?? 0));
    return new PyDatetime(
      DateTime.fromObject({ year, month, day, hour, minute, second }, { zone }),
      "wall",
      microsecond,
    );
  });
  datetime.attributes = {
    strptime: callable(["text", "format"], (text, format) => parsed(textOf(text), textOf(format), zone)),
    fromisoformat: callable(["text"], (text) => fromIso(textOf(text), zone)),
    now: callable([], () => new PyDatetime(DateTime.now().setZone(zone), "wall")),
    utcnow: callable([], () => new PyDatetime(DateTime.utc(), "wall")),
  };
  const relativedelta = withTimedelta((delta) => delta, { setsFields: true });
  return new PyRecord("macros", {
    ds_add: callable(["ds", "days"], (ds, days) =>
      DATE_FILTERS.ds(parsed(str(ds), "%Y-%m-%d", "UTC").plus(new PyTimedelta({ days: numberOf(days) }))),
    ),
    ds_format: callable(["ds", "input_format", "output_format"], (ds, from, to) =>
      parsed(str(ds), textOf(from), "UTC").strftime(textOf(to)),
    ),
    datetime,
    timedelta: withTimedelta((delta) => delta, { byPosition: 7 }),
    dateutil: new PyRecord("dateutil", { relativedelta: new PyRecord("relativedelta", { relativedelta }) }),
    json: new PyRecord("json", {
      dumps: callable(["obj", "*", "indent?", "sort_keys?"], dumps),
      loads: callable(["s"], (text) => JSON.parse(textOf(text))),
    }),
  });
}

function parsed(text: string, format: string, zone: string): PyDatetime {
  const time = strptime(text, format, zone);
  return new PyDatetime(
    time,
    format.includes("%z") ? "instant" : "wall",
    format.includes("%f") ? belowMillisecond(text) : 0,
  );
}

function fromIso(text: string, zone: string): PyDatetime {
  const time = DateTime.fromISO(text.replace(" ", "T"), { zone, setZone: true });
  if (!time.isValid) throw invalid(`"${text}" is not an ISO date.`);
  return new PyDatetime(time, /[T ].*[-+Z]/.test(text) ? "instant" : "wall", belowMillisecond(text));
}

/** The microseconds that luxon drops from the last fraction in a text. */
function belowMillisecond(text: string): number {
  return Number((/.*[.,]\d{3}(\d{0,3})/.exec(text)?.[1] ?? "").padEnd(3, "0"));
}
