import { invalid } from "@zonda/core/errors";
import { DateTime, Info } from "luxon";
import { Misuse, WrongType } from "../errors.ts";
import type { ZonedDate } from "../parts.ts";
import { callable, choice, type PyFunction } from "./callable.ts";
import { float } from "./numbers.ts";
import { pendulumFormat, strftime } from "./strftime.ts";
import { CLOCK_FIELDS, PyTimedelta, withTimedelta } from "./timedelta.ts";
import { kindOf, ownField, PyObject, textOf, Tuple, wholeOf } from "./values.ts";

const PERIODS = ["year", "quarter", "month", "week", "day", "hour", "minute", "second"] as const;
/** How many characters of "00:00:00.000000" each of isoformat's `timespec`s keeps. */
const TIMESPECS = { hours: 2, minutes: 5, seconds: 8, milliseconds: 12, microseconds: 15 };

/** Python's datetime, with what Airflow's dates have from Pendulum. A "wall" time has no zone, and a "day" no time. */
export class PyDatetime extends PyObject {
  readonly time: DateTime;
  readonly kind: "instant" | "wall" | "day";
  /** Those below a millisecond, which `time` can't hold. */
  readonly #microseconds: number;

  constructor(time: DateTime, kind: PyDatetime["kind"] = "instant", microseconds = 0) {
    super();
    if (!time.isValid) throw invalid(`there is no such date: ${time.invalidExplanation ?? time.invalidReason}.`);
    const milliseconds = Math.floor(microseconds / 1_000);
    // As in Python, months and days have their English names wherever the worker is.
    this.time = (milliseconds === 0 ? time : time.plus(milliseconds)).setLocale("en-US");
    this.kind = kind;
    this.#microseconds = microseconds - milliseconds * 1_000;
  }

  static of(date: Date, zone: string): PyDatetime {
    return new PyDatetime(DateTime.fromJSDate(date, { zone }));
  }

  static read(value: unknown): PyDatetime {
    if (value instanceof PyDatetime) return value;
    throw new WrongType(`${kindOf(value)} is not a date.`);
  }

  /** What it is in a hole. */
  get value(): Date | ZonedDate | string {
    if (this.kind !== "instant") return this.toString();
    const date = this.time.toJSDate();
    // By its name and not its offset, so that London's dates are alike all year.
    return /^(Etc\/)?(UTC|GMT)$/i.test(this.time.zone.name) ? date : Object.assign(date, { local: this.toString() });
  }

  get microsecond(): number {
    return this.time.millisecond * 1_000 + this.#microseconds;
  }

  inZone(zone: string): PyDatetime {
    if (!Info.normalizeZone(zone).isValid) throw new Misuse(`there is no time zone "${zone}".`);
    return new PyDatetime(this.time.setZone(zone), "instant", this.#microseconds);
  }

  /** As relativedelta does, it sets fields and adds months before it adds the rest. */
  plus(delta: PyTimedelta): PyDatetime {
    const { years = 0, months = 0, microseconds = 0, ...others } = delta.amounts;
    const { year, month, day = this.time.day, ...clock } = delta.fields;
    let start: PyDatetime | undefined;
    if (years !== 0 || months !== 0 || Object.keys(delta.fields).length > 0) {
      const first = this.time.set({ year, month, day: 1 }).plus({ years, months });
      start = this.#replaced({
        ...clock,
        year: first.year,
        month: first.month,
        day: Math.min(day, first.daysInMonth ?? day),
      });
    }
    const from = start ?? this;
    // A day has no time to add hours to.
    if (this.kind === "day")
      return new PyDatetime(from.time.plus({ days: Math.floor(new PyTimedelta(others).seconds / 86_400) }), "day");
    return new PyDatetime(from.time.plus(others), this.kind, from.#microseconds + Math.round(microseconds));
  }

  /** Between two days or wall times, a change of the clocks does not count. */
  since(other: PyDatetime): PyTimedelta {
    const hasZone = this.kind === "instant" || other.kind === "instant";
    const millis = ({ time }: PyDatetime): number => time.toMillis() + (hasZone ? 0 : time.offset * 60_000);
    return new PyTimedelta({
      milliseconds: millis(this) - millis(other),
      microseconds: this.#microseconds - other.#microseconds,
    });
  }

  strftime(format: string): string {
    // One with no zone writes none.
    const own = (directive: string): string =>
      directive === "%f"
        ? String(this.microsecond).padStart(6, "0")
        : directive === "%%" || this.kind === "instant"
          ? directive
          : "";
    return strftime(this.time, format.replace(/%[%fzZ]/g, own));
  }

  iso(
    separator: string,
    timespec: keyof typeof TIMESPECS = this.microsecond === 0 ? "seconds" : "microseconds",
  ): string {
    const day = this.strftime("%F");
    if (this.kind === "day") return day;
    const clock = this.strftime("%T.%f").slice(0, TIMESPECS[timespec]);
    return day + separator + clock + (this.kind === "instant" ? this.time.toFormat("ZZ") : "");
  }

  override get names(): string[] {
    return Object.keys(PyDatetime.#ATTRIBUTES);
  }

  attribute(name: string): unknown {
    return ownField(PyDatetime.#ATTRIBUTES, name)?.(this);
  }

  toString(): string {
    return this.iso(" ");
  }

  /** Made anew, since luxon's `set` would turn the 31st of February into a day of March. */
  #replaced({ microsecond = this.microsecond, ...fields }: Record<string, number>): PyDatetime {
    const { time } = this;
    const made = DateTime.fromObject({ ...time.toObject(), ...fields, millisecond: 0 }, { zone: time.zone });
    // Of an hour that the clocks repeat, it stays in the same one.
    const same = made.plus({ minutes: made.offset - time.offset });
    return new PyDatetime(same.hour === made.hour && same.minute === made.minute ? same : made, this.kind, microsecond);
  }

  static readonly #ATTRIBUTES: Record<string, (moment: PyDatetime) => unknown> = {
    year: ({ time }) => time.year,
    month: ({ time }) => time.month,
    day: ({ time }) => time.day,
    hour: ({ time }) => time.hour,
    minute: ({ time }) => time.minute,
    second: ({ time }) => time.second,
    microsecond: ({ microsecond }) => microsecond,
    quarter: ({ time }) => time.quarter,
    week_of_year: ({ time }) => time.weekNumber,
    day_of_year: ({ time }) => time.ordinal,
    days_in_month: ({ time }) => time.daysInMonth,
    int_timestamp: ({ time }) => time.toUnixInteger(),
    timestamp: (moment) => callable([], () => float(moment.time.toUnixInteger() + moment.microsecond / 1e6)),
    weekday: ({ time }) => callable([], () => time.weekday - 1),
    isoweekday: ({ time }) => callable([], () => time.weekday),
    isocalendar: ({ time }) => callable([], () => Tuple.of(time.weekYear, time.weekNumber, time.weekday)),
    date: ({ time }) => callable([], () => new PyDatetime(time.startOf("day"), "day")),
    isoformat: (moment) =>
      callable(["sep?", "timespec?"], (separator = "T", timespec = "auto") => {
        const chosen = choice(
          timespec,
          ["auto", "hours", "minutes", "seconds", "milliseconds", "microseconds"],
          "timespec",
        );
        return moment.iso(textOf(separator), chosen === "auto" ? undefined : chosen);
      }),
    strftime: (moment) => callable(["format"], (format) => moment.strftime(textOf(format))),
    format: ({ time, microsecond }) => callable(["fmt"], (format) => pendulumFormat(time, microsecond, textOf(format))),
    to_date_string: writing("%F"),
    to_time_string: writing("%T"),
    to_datetime_string: writing("%F %T"),
    to_iso8601_string: (moment) =>
      callable([], () => (moment.time.zoneName === "UTC" ? moment.iso("T").replace("+00:00", "Z") : moment.iso("T"))),
    add: (moment) => withTimedelta((delta) => moment.plus(delta)),
    subtract: (moment) => withTimedelta((delta) => moment.plus(delta.times(-1))),
    start_of: ({ time, kind }) =>
      callable(["unit"], (unit) => new PyDatetime(time.startOf(choice(unit, PERIODS, "the unit")), kind)),
    end_of: ({ time, kind }) =>
      callable(["unit"], (unit) => {
        const end = time.endOf(choice(unit, PERIODS, "the unit"));
        return kind === "day" ? new PyDatetime(end.startOf("day"), kind) : new PyDatetime(end, kind, 999);
      }),
    replace: (moment) =>
      callable([...CLOCK_FIELDS.map((field) => `${field}?`), "tzinfo?"], (...given) => {
        const fields = CLOCK_FIELDS.flatMap((field, at) =>
          given[at] == null ? [] : [[field, wholeOf(given[at])] as const],
        );
        const replaced = moment.#replaced(Object.fromEntries(fields));
        if (given.at(-1) === undefined) return replaced;
        if (given.at(-1) !== null) throw new Misuse("tzinfo can only be none. To change the zone, use in_timezone().");
        return new PyDatetime(replaced.time, "wall", replaced.#microseconds);
      }),
    in_timezone: zoning,
    in_tz: zoning,
    astimezone: zoning,
  };
}

function writing(format: string): (moment: PyDatetime) => PyFunction {
  return (moment) => callable([], () => moment.strftime(format));
}

function zoning(moment: PyDatetime): PyFunction {
  return callable(["tz"], (zone) => moment.inZone(textOf(zone)));
}
