import { Refusal } from "./refusal.ts";

/** A length of time: "500ms", "30s", "5m", "2h" or "1d". A day is 24 hours. */
export type Duration = `${number}${"ms" | "s" | "m" | "h" | "d"}`;

export const DAY_MS = 86_400_000;
/** `setTimeout` fires at once if asked to wait for longer than this. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1_000, m: 60_000, h: 3_600_000, d: DAY_MS };
/** A century, so that a time plus a duration is always a valid Date. */
const MAX_DAYS = 36_500;

/** In whole milliseconds. */
export function parseDuration(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?|\.\d+)([a-z]+)$/.exec(text) ?? [];
  const ms = Number(amount) * Number(UNIT_MS[unit]);
  const refusal = (reason: string): Refusal => new Refusal("INVALID", `${JSON.stringify(text.slice(0, 60))} ${reason}`);
  if (Number.isNaN(ms)) {
    throw refusal('is not a duration. Write a number and one unit: "500ms", "30s", "5m", "2h" or "1d".');
  }
  if (ms > MAX_DAYS * DAY_MS) throw refusal(`is longer than the limit of ${MAX_DAYS} days.`);
  return Math.round(ms);
}

/** In the largest unit that divides it. */
export function formatDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).findLast(([, size]) => ms >= size && ms % size === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
