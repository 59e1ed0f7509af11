import type { Operator } from "@zonda/sdk";
import { invalid, makeOperator, type OperatorDefinition, read, wrong } from "@zonda/sdk/operator-kit";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
const TIME_OF_DAY = /^\s*(\d\d?):([0-5]\d)(?::([0-5]\d))?\s*$/;

interface Window {
  from?: string;
  to?: string;
}

/** Whether the schedule has completed no later interval than this run's. Follow it with `.is(true)`. */
export function isLatestRun(): Operator<boolean> {
  return makeOperator(isLatestRun, "isLatestRun", () => ({
    condition: (_, ctx, calendar) => calendar.isLatestInterval(ctx.interval.end),
  }));
}

/** Whether the run's interval ends on one of these days, in the DAG's time zone. Follow it with `.is(true)`. */
export function isWeekday(...days: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[]): Operator<boolean> {
  return makeOperator(isWeekday, "isWeekday", () => {
    const wanted: string[] = read.listOf(read.oneOf(WEEKDAYS))(days, "days");
    if (wanted.length === 0) throw invalid('name at least one day, such as "mon".');
    return { args: wanted, condition: (_, ctx, { timezone }) => wanted.includes(weekday(ctx.interval.end, timezone)) };
  });
}

/**
 * Whether the run's interval ends inside a window, both ends included, in the DAG's time zone. The ends are times of
 * day ("22:00" to "06:00" spans midnight) or dates. Follow it with `.is(true)`.
 */
export function isBetween(window: {
  /** Default the start of the day or, with dates, no bound. */
  from?: string;
  /** Default the end of the day or, with dates, no bound. */
  to?: string;
}): Operator<boolean> {
  return makeOperator(isBetween, "isBetween", () => {
    const given = read.options({ from: read.string, to: read.string })(window, "options");
    const ends = Object.values(given);
    const times = ends.filter((end) => TIME_OF_DAY.test(end));
    if (ends.length === 0) throw invalid("give from, to or both.");
    if (times.length === 0) return betweenDates(given);
    if (times.length < ends.length) throw invalid('from and to must both be times such as "09:30", or both be dates.');
    return betweenTimes(given);
  });
}

function betweenTimes(given: Window): OperatorDefinition<unknown, boolean> {
  const from = clockTime(given.from ?? "00:00", "from");
  const to = clockTime(given.to ?? "23:59:59", "to");
  return {
    args: given,
    condition(_, ctx, { timezone }) {
      const time = ctx.interval.end.toLocaleTimeString("en-GB", { timeZone: timezone, hourCycle: "h23" });
      return from <= to ? from <= time && time <= to : from <= time || time <= to;
    },
  };
}

/** As HH:MM:SS, which sorts. */
function clockTime(text: string, name: string): string {
  const [, hours = "", minutes, seconds = "00"] = TIME_OF_DAY.exec(text) ?? [];
  if (Number(hours) > 23) throw wrong(name, 'a time from "00:00" to "23:59:59"', text);
  return `${hours.padStart(2, "0")}:${minutes}:${seconds}`;
}

function betweenDates(given: Window): OperatorDefinition<unknown, boolean> {
  const { from, to } = given;
  return {
    args: given,
    async condition(_, { interval: { end } }, { readDate }) {
      if (from !== undefined && end < (await readDate(from)).first) return false;
      return to === undefined || end <= (await readDate(to)).last;
    },
    checkDates(readDate) {
      const [first, last] = [
        from === undefined ? undefined : readDate(from).first,
        to === undefined ? undefined : readDate(to).last,
      ];
      if (first && last && first > last) throw invalid(`from, "${from}", is after to, "${to}".`);
    },
  };
}

/** "mon" to "sun" in that zone. */
function weekday(date: Date, timeZone: string): string {
  return date.toLocaleDateString("en-US", { timeZone, weekday: "short" }).toLowerCase();
}
