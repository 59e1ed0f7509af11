import { Duration } from "luxon";
import { callable, type PyFunction } from "./callable.ts";
import { float } from "./numbers.ts";
import { numberOf, ownField, PyObject, wholeOf } from "./values.ts";

export const CLOCK_FIELDS = ["year", "month", "day", "hour", "minute", "second", "microsecond"];
/** In the order in which `timedelta` takes them. */
const UNITS = ["days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks", "months", "years"];
const IN_SECONDS = { seconds: 1, minutes: 60, hours: 3_600, days: 86_400, weeks: 604_800 };

/** Python's timedelta or relativedelta. Days and longer units follow the calendar, so adding one keeps the time of day. */
export class PyTimedelta extends PyObject {
  /** By unit. */
  readonly amounts: Readonly<Record<string, number>>;
  /** What a relativedelta sets, as with `day=1`. */
  readonly fields: Readonly<Record<string, number>>;

  constructor(amounts: PyTimedelta["amounts"], fields: PyTimedelta["fields"] = {}) {
    super();
    this.amounts = amounts;
    this.fields = fields;
  }

  get seconds(): number {
    const { microseconds = 0, ...others } = this.amounts;
    return Math.round(Duration.fromObject(others).toMillis() * 1_000 + microseconds) / 1e6;
  }

  plus(other: PyTimedelta): PyTimedelta {
    const sums = UNITS.map((unit) => [unit, (this.amounts[unit] ?? 0) + (other.amounts[unit] ?? 0)] as const);
    return new PyTimedelta(Object.fromEntries(sums), { ...this.fields, ...other.fields });
  }

  times(factor: number): PyTimedelta {
    const products = Object.entries(this.amounts).map(([unit, amount]) => [unit, amount * factor] as const);
    return new PyTimedelta(Object.fromEntries(products), this.fields);
  }

  override get isTrue(): boolean {
    return this.seconds !== 0 || Object.keys(this.fields).length > 0;
  }

  override get names(): string[] {
    return Object.keys(this.#attributes);
  }

  attribute(name: string): unknown {
    return ownField(this.#attributes, name);
  }

  toString(): string {
    const { days, seconds, microseconds } = this.#parts;
    const fraction = microseconds === 0 ? "" : `.${String(microseconds).padStart(6, "0")}`;
    const clock = Duration.fromObject({ seconds }).toFormat("h:mm:ss") + fraction;
    return days === 0 ? clock : `${days} day${Math.abs(days) === 1 ? "" : "s"}, ${clock}`;
  }

  get #parts(): { days: number; seconds: number; microseconds: number } {
    const whole = Math.floor(this.seconds);
    const days = Math.floor(whole / 86_400);
    return { days, seconds: whole - days * 86_400, microseconds: Math.round((this.seconds - whole) * 1e6) };
  }

  get #attributes(): Record<string, unknown> {
    const inUnits = Object.entries(IN_SECONDS).map(
      ([unit, size]) => [`in_${unit}`, callable([], () => Math.trunc(this.seconds / size))] as const,
    );
    return { ...this.#parts, total_seconds: callable([], () => float(this.seconds)), ...Object.fromEntries(inUnits) };
  }
}

/** A function of such arguments as `days=1`. The first `byPosition` units need no name. */
export function withTimedelta(
  use: (delta: PyTimedelta) => unknown,
  { byPosition = 0, setsFields = false } = {},
): PyFunction {
  const names = setsFields ? [...UNITS, ...CLOCK_FIELDS] : UNITS;
  const signature = names.map((name) => `${name}?`).toSpliced(byPosition, 0, "*");
  return callable(signature, (...values) => {
    const given = (among: string[], read: (value: unknown) => number): Record<string, number> =>
      Object.fromEntries(
        names.flatMap((name, at) =>
          among.includes(name) && values[at] !== undefined ? [[name, read(values[at])]] : [],
        ),
      );
    return use(new PyTimedelta(given(UNITS, numberOf), given(CLOCK_FIELDS, wholeOf)));
  });
}
