import { DateTime, Duration } from "luxon";
import { invalid } from "../build/mistake.ts";
import { oneOf } from "../build/readers.ts";
import type { ZonedDate } from "../text/parts.ts";
import { callable, kindOf, numberOf, type PyFunction, PyObject, str } from "./python.ts";
import { pendulumFormat, strftime } from "./strftime.ts";

const FIELDS = ["year", "month", "day", "hour", "minute", "second"] as const;
const UNITS = ["years", "months", "weeks", "days", "hours", "minutes", "seconds", "milliseconds"];
const period = oneOf([...FIELDS, "week", "quarter"]);

/** A function of such arguments as `days=1`. `first` are those that may come by position. */
export function withLength(use: (length: Duration) => unknown, first: string[] = []): PyFunction {
  const units = [...first, ...UNITS.filter((unit) => !first.includes(unit))];
  const call = callable(units, (...amounts) =>
    use(Duration.fromObject(Object.fromEntries(units.map((unit, index) => [unit, numberOf(amounts[index] ?? 0)])))),
  );
  return (positional, named) => {
    if (positional.length > first.length) throw invalid("name the unit, as in days=1.");
    return call(positional, named);
  };
}

/** Python's timedelta. */
export class Span extends PyObject {
  readonly length: Duration;

  constructor(length: Duration) {
    super();
    this.length = length;
  }

  attribute(name: string): unknown {
    const seconds = this.length.toMillis() / 1000;
    const days = Math.floor(seconds / 86_400);
    if (name === "total_seconds") return callable([], () => seconds);
    return name === "days" ? days : name === "seconds" ? Math.floor(seconds - days * 86_400) : undefined;
  }

  toString(): string {
    const days = numberOf(this.attribute("days"));
    const clock = Duration.fromObject({ seconds: numberOf(this.attribute("seconds")) }).toFormat("h:mm:ss");
    return days === 0 ? clock : `${days} day${Math.abs(days) === 1 ? "" : "s"}, ${clock}`;
  }
}

/** Python's datetime, with what Airflow's dates have from Pendulum. A "wall" time has no zone, and a "day" no time. */
export class Moment extends PyObject {
  readonly time: DateTime;
  readonly kind: "instant" | "wall" | "day";

  constructor(time: DateTime, kind: Moment["kind"] = "instant") {
    super();
    if (!time.isValid) throw invalid(`there is no such date: ${time.invalidExplanation ?? time.invalidReason}.`);
    // As in Python, months and days have their English names wherever the worker is.
    this.time = time.setLocale("en-US");
    this.kind = kind;
  }

  static of(date: Date, zone: string): Moment {
    return new Moment(DateTime.fromJSDate(date, { zone }));
  }

  static read(value: unknown): Moment {
    if (value instanceof Moment) return value;
    throw invalid(`${kindOf(value)} is not a date.`);
  }

  at(time: DateTime): Moment {
    return new Moment(time, this.kind);
  }

  /** What it is in a hole. */
  get value(): Date | ZonedDate | string {
    if (this.kind !== "instant") return this.toString();
    const date = this.time.toJSDate();
    // By its name and not its offset, so that London's dates are alike all year.
    return /^(Etc\/)?(UTC|GMT)$/i.test(this.time.zone.name) ? date : Object.assign(date, { local: this.toString() });
  }

  attribute(name: string): unknown {
    const { time } = this;
    const field = FIELDS.find((each) => each === name);
    if (field) return time[field];
    const inZone = callable(["tz"], (zone) => new Moment(time.setZone(str(zone))));
    const attributes: Record<string, unknown> = {
      microsecond: time.millisecond * 1000,
      quarter: time.quarter,
      week_of_year: time.weekNumber,
      int_timestamp: time.toUnixInteger(),
      timestamp: callable([], () => time.toSeconds()),
      weekday: callable([], () => time.weekday - 1),
      isoweekday: callable([], () => time.weekday),
      date: callable([], () => new Moment(time.startOf("day"), "day")),
      isoformat: callable(["sep"], (separator = "T") => this.iso(str(separator))),
      strftime: callable(["format"], (format) => strftime(time, str(format))),
      format: callable(["fmt"], (format) => pendulumFormat(time, str(format))),
      to_date_string: callable([], () => strftime(time, "%F")),
      to_datetime_string: callable([], () => strftime(time, "%F %T")),
      add: withLength((length) => this.at(time.plus(length))),
      subtract: withLength((length) => this.at(time.minus(length))),
      start_of: callable(["unit"], (unit) => this.at(time.startOf(period(unit, "the unit")))),
      end_of: callable(["unit"], (unit) => this.at(time.endOf(period(unit, "the unit")))),
      replace: callable([...FIELDS, "microsecond"], (...given) => this.#replaced(given)),
      in_timezone: inZone,
      in_tz: inZone,
    };
    return Object.hasOwn(attributes, name) ? attributes[name] : undefined;
  }

  iso(separator: string): string {
    const day = strftime(this.time, "%F");
    if (this.kind === "day") return day;
    const clock = strftime(this.time, this.time.millisecond === 0 ? "%T" : "%T.%f");
    return day + separator + clock + (this.kind === "instant" ? this.time.toFormat("ZZ") : "");
  }

  toString(): string {
    return this.iso(" ");
  }

  /** Made anew, since luxon's `set` would turn the 31st of February into a day of March. */
  #replaced(given: unknown[]): Moment {
    const { time } = this;
    const fields = Object.fromEntries(FIELDS.map((field, index) => [field, numberOf(given[index] ?? time[field])]));
    const millisecond = Math.floor(numberOf(given[FIELDS.length] ?? time.millisecond * 1000) / 1000);
    return this.at(DateTime.fromObject({ ...fields, millisecond }, { zone: time.zone }));
  }
}
