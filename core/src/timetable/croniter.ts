import { isDeepStrictEqual } from "node:util";
import { invalid } from "../errors/refusal.ts";
import { fieldValues, withoutPreset } from "./cron.ts";

/** A cron string as croniter, which is Airflow's reader, has understood it. */
export interface CroniterReading {
  text: string;
  /** The values of each field: numbers, "*" for all, and "l" for a month's last day. */
  fields: (number | string)[][];
  /** By day of the week, which of those in a month are meant: 1 to 5, or "l" for the last. */
  nthWeekdays: Record<string, (number | string)[]>;
}

const [DAY, WEEKDAY, SECOND, YEAR] = [2, 4, 5, 6];

/** Expressions that Zonda reads as the same times. A field keeps its text wherever the two readers agree on it. */
export function fromCroniter({ text, fields, nthWeekdays }: CroniterReading): string[] {
  const unsupported = (what: string): Error => invalid(`The schedule ${JSON.stringify(text)} has ${what}.`);
  const written = withoutPreset(text.trim().toLowerCase()).split(/\s+/);
  const isAll = (position: number): boolean => fields[position]?.[0] === "*";
  if (written.some((field) => /^r(?![a-z])/.test(field))) throw unsupported("an R, which is another time at each load");
  if (written[DAY]?.includes("w")) throw unsupported("a W, which is not supported");
  if (fields[YEAR] && !isAll(YEAR)) throw unsupported("a field of years, which is not supported");

  const spelled = fields.slice(0, YEAR).map((values, position) => {
    const field = written[position] ?? "";
    if (isAll(position)) return "*";
    const isSame = !field.includes("#") && isDeepStrictEqual(fieldValues(position, field), values);
    return isSame ? field.toUpperCase() : values.join().toUpperCase();
  });
  if (spelled[SECOND] === "0") spelled.pop();
  const weekdays = Object.entries(nthWeekdays).flatMap(([day, which]) =>
    which.map((nth) => (nth === "l" ? `${day}L` : `${day}#${nth}`)),
  );
  if (weekdays.length === 0) return [spelled.join(" ")];
  if (!isAll(DAY) || isAll(WEEKDAY)) throw unsupported("a # or an L beside other days, which is not supported");
  return weekdays.map((weekday) => spelled.with(WEEKDAY, weekday).join(" "));
}
