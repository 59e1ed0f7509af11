import { invalid, type Refusal } from "../errors/refusal.ts";

type Part<Unit extends string> = `${number}${Unit}` | "";

/** A length of time: "500ms", "30s", "5m", "2h", "1d", or several from large to small, as in "1h30m". A day is 24 hours. */
export type Duration = Exclude<`${Part<"d">}${Part<"h">}${Part<"m">}${Part<"s">}${Part<"ms">}`, "">;

export const DAY_MS = 86_400_000;
/** `setTimeout` fires at once if asked to wait for longer than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: DAY_MS };
/** A century, so that a time plus a duration is always a valid Date. */
const MAX_DAYS = 36_500;
const LARGEST_FIRST = Object.entries(UNIT_MS).toReversed();
const PARTS = new RegExp(
  `^${LARGEST_FIRST.map(([unit]) => String.raw`(?:(\d+(?:\.\d+)?|\.\d+)${unit}(?: (?!$))?)?`).join("")}$`,
);

/** In whole milliseconds. */
export function parseDuration(text: string): number {
  const amounts = text === "" ? undefined : PARTS.exec(text)?.slice(1);
  const refusal = (reason: string): Refusal => invalid(`${JSON.stringify(text.slice(0, 60))} ${reason}`);
  if (!amounts) {
    throw refusal('is not a duration. Write numbers with units: "500ms", "30s", "5m", "2h", "1d" or "1h30m".');
  }
  const ms = LARGEST_FIRST.reduce((sum, [, size], index) => sum + Number(amounts[index] ?? 0) * size, 0);
  if (ms > MAX_DAYS * DAY_MS) throw refusal(`is longer than the limit of ${MAX_DAYS} days.`);
  return Math.round(ms);
}

/** In the largest unit that divides it. */
export function formatDuration(ms: number): string {
  const [unit, size] = LARGEST_FIRST.find(([, size]) => ms >= size && ms % size === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
