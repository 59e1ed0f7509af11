import type { Operator } from "@zonda/sdk/index";
import {
  invalid,
  listOf,
  makeOperator,
  oneOf,
  type Operation,
  options,
  type StepCall,
  string,
  timeOfDay,
  weekday,
  wrong,
} from "@zonda/sdk/operator-kit";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
const TIME_OF_DAY = /^\s*(\d\d?):([0-5]\d)(?::([0-5]\d))?\s*$/;

interface Window<T> {
  from?: T;
  to?: T;
}

/** Whether the schedule has completed no later interval than this run's. Follow it with `.is(true)`. */
export function isLatestRun(): Operator<boolean> {
  return makeOperator(isLatestRun, "isLatestRun", () =>
    condition(undefined, async ({ ctx, dag }) => {
      const { isLatestInterval } = await import("@zonda/sdk/authoring/schedule");
      return isLatestInterval(dag, ctx.interval.end, new Date());
    }),
  );
}

/** Whether the run's interval ends on one of these days, in the DAG's time zone. Follow it with `.is(true)`. */
export function isWeekday(...days: ("mon" | "tue" | "wed" | "thu" | "fri" | "sat" | "sun")[]): Operator<boolean> {
  return makeOperator(isWeekday, "isWeekday", () => {
    const wanted: string[] = listOf(oneOf(WEEKDAYS))(days, "days");
    if (wanted.length === 0) throw invalid('name at least one day, such as "mon".');
    return condition(wanted, ({ ctx, dag }) => wanted.includes(weekday(ctx.interval.end, dag.timezone)));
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
    const given = options({ from: string, to: string })(window, "options");
    const ends = Object.values(given);
    const times = ends.filter((end) => TIME_OF_DAY.test(end));
    if (ends.length === 0) throw invalid("give from, to or both.");
    if (times.length === 0) return betweenDates(given);
    if (times.length < ends.length) throw invalid('from and to must both be times such as "09:30", or both be dates.');
    return betweenTimes(given);
  });
}

function betweenTimes(given: Window<string>): Omit<Operation, "kind"> {
  const from = clockTime(given.from ?? "00:00", "from");
  const to = clockTime(given.to ?? "23:59:59", "to");
  return condition(given, ({ ctx, dag }) => {
    const time = timeOfDay(ctx.interval.end, dag.timezone);
    return from <= to ? from <= time && time <= to : from <= time || time <= to;
  });
}

/** As HH:MM:SS, which sorts. */
function clockTime(text: string, name: string): string {
  const [, hours = "", minutes, seconds = "00"] = TIME_OF_DAY.exec(text) ?? [];
  if (Number(hours) > 23) throw wrong(name, 'a time from "00:00" to "23:59:59"', text);
  return `${hours.padStart(2, "0")}:${minutes}:${seconds}`;
}

function betweenDates(given: Window<string>): Omit<Operation, "kind"> {
  const instants = (readSpan: (text: string) => { first: Date; last: Date }): Required<Window<number>> => ({
    from: given.from === undefined ? -Infinity : readSpan(given.from).first.getTime(),
    to: given.to === undefined ? Infinity : readSpan(given.to).last.getTime(),
  });
  return {
    ...condition(given, async ({ ctx, dag }) => {
      const { parseSpan } = await import("@zonda/core/time/dates");
      const { from, to } = instants((text) => parseSpan(text, dag.timezone));
      return from <= ctx.interval.end.getTime() && ctx.interval.end.getTime() <= to;
    }),
    verify(readSpan) {
      const { from, to } = instants(readSpan);
      if (from > to) throw invalid(`from, "${given.from}", is after to, "${given.to}".`);
    },
  };
}

function condition(args: unknown, holds: (call: StepCall) => boolean | Promise<boolean>): Omit<Operation, "kind"> {
  return { args, onlyBranches: true, body: async (call) => ({ output: await holds(call) }) };
}
