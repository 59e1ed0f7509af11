import type { ScheduleSpec } from "../dags/manifest.ts";
import { invalid, prefixRefusals } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { namedZone, parseSpan } from "../time/dates.ts";
import { formatDuration, parseDuration } from "../time/duration.ts";
import { neverFires } from "./cron.ts";
import { cronTicks } from "./cron-ticks.ts";

/** A DAG's options, as its author gave them. */
export interface GivenSchedule {
  schedule?: unknown;
  start?: string | Date;
  end?: string | Date;
  catchup?: boolean;
  paused?: boolean;
}

type Common = Pick<ScheduleSpec, "paused" | "catchup" | "start" | "end">;

const FORMS = 'a cron string, { at: "0 6 * * *" }, { every: "5m" }, { dates: [...] } or { assets: [...] }';

/** Checks a DAG's schedule, and gives it as a manifest holds it. Nothing here depends on the clock. */
export function readSchedule(given: GivenSchedule, timezone: string): ScheduleSpec | undefined {
  const common = readCommon(given, timezone);
  const { schedule } = given;
  if (schedule === undefined || schedule === null) return undefined;
  if (typeof schedule === "string") return readCron("cron", schedule, timezone, common);

  const form: Record<string, unknown> = typeof schedule === "object" ? { ...schedule } : {};
  const keys = Object.keys(form).filter((key) => form[key] !== undefined);
  switch (keys.sort().join()) {
    case "at":
      return readCron("at", text(form.at, "at"), timezone, common);
    case "every":
      return { type: "every", ms: readEvery(text(form.every, "every")), ...common };
    case "dates":
      return { type: "dates", dates: readDates(form.dates, timezone), ...common };
    case "assets":
    case "assets,when":
      return { type: "assets", uris: readUris(form.assets), when: readWhen(form.when), ...common };
    default:
      throw invalid(`A schedule is ${FORMS}.`);
  }
}

function readCommon({ start, end, catchup = false, paused = true }: GivenSchedule, timezone: string): Common {
  if (typeof catchup !== "boolean" || typeof paused !== "boolean") {
    throw invalid("`catchup` and `paused` are true or false.");
  }
  const first = start === undefined ? undefined : readDate(start, "`start`", timezone).first;
  const last = end === undefined ? undefined : readDate(end, "`end`", timezone).last;
  if (catchup && !first) throw invalid("`catchup: true` needs a `start` to catch up from.");
  if (first && last && last < first) {
    throw invalid(`\`end\` (${last.toISOString()}) is before \`start\` (${first.toISOString()}).`);
  }
  return { paused, catchup, ...(first && { start: first.toISOString() }), ...(last && { end: last.toISOString() }) };
}

function readCron(type: "cron" | "at", given: string, timezone: string, common: Common): ScheduleSpec {
  const expression = given
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^@.*/, (preset) => preset.toLowerCase());
  if (expression === "@once") return { type: "once", ...common };
  if (cronTicks(expression, namedZone(timezone)).after(0) === Infinity) throw neverFires(expression);
  return { type, expression, ...common };
}

function readEvery(given: string): number {
  const ms = parseDuration(given);
  if (ms >= LIMITS.everyMs) return ms;
  throw invalid(`A schedule's \`every\` must be at least ${formatDuration(LIMITS.everyMs)}, and is ${given}.`);
}

function readDates(given: unknown, timezone: string): string[] {
  const dates = list(given, "dates");
  if (dates.length > LIMITS.scheduleDates) {
    throw invalid(`The schedule has ${dates.length} dates, which is over the limit of ${LIMITS.scheduleDates}.`);
  }
  const instants = dates.map((date, index) => readDate(date, `\`dates[${index}]\``, timezone).first.getTime());
  return [...new Set(instants)].sort((a, b) => a - b).map((instant) => new Date(instant).toISOString());
}

function readUris(given: unknown): string[] {
  const uris = list(given, "assets").map((asset) => {
    const uri = typeof asset === "object" && asset !== null && "uri" in asset ? asset.uri : undefined;
    if (typeof uri === "string") return uri;
    throw invalid('Each of a schedule\'s `assets` is made with asset("…").');
  });
  if (uris.length === 0) throw invalid("A schedule with no `assets` would never run.");
  return [...new Set(uris)];
}

function readWhen(when: unknown = "all"): "all" | "any" {
  if (when === "all" || when === "any") return when;
  throw invalid('A schedule\'s `when` is "all" or "any".');
}

function readDate(given: unknown, name: string, timezone: string): { first: Date; last: Date } {
  if (typeof given !== "string" && !(given instanceof Date)) throw invalid(`${name} is a string or a Date.`);
  return prefixRefusals(`${name}: `, () => parseSpan(given, timezone));
}

function text(given: unknown, name: string): string {
  if (typeof given === "string") return given;
  throw invalid(`A schedule's \`${name}\` is a string.`);
}

function list(given: unknown, name: string): unknown[] {
  if (Array.isArray(given)) return given;
  throw invalid(`A schedule's \`${name}\` is a list.`);
}
