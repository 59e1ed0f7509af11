import { invalid } from "../errors/refusal.ts";
import { LIMITS } from "../limits.ts";
import { DAY_MS, formatDuration, parseDuration } from "../time/duration.ts";

/** In any `perMs`, at most this many calls start. */
export interface Rate {
  calls: number;
  perMs: number;
}

/** How much of a rate is taken, by calls that started in the last `perMs` and by those that were admitted and have yet to. */
export interface RateUse extends Rate {
  /** At most `calls`. */
  used: number;
  /** When `used` next falls. Null while none of those calls has started. */
  roomAt: Date | null;
}

export function parseRate(text: string): Rate {
  const [, count, per] = /^(\d+)\/(\d.*)$/.exec(text) ?? [];
  if (!count || !per) {
    throw invalid(
      `${JSON.stringify(text.slice(0, 60))} is not a rate. Write calls and a duration: "100/1m" or "5/1s".`,
    );
  }
  const [calls, perMs] = [Number(count), parseDuration(per)];
  if (calls < 1 || calls > LIMITS.rateCalls || perMs < 1 || perMs > LIMITS.rateMs) {
    throw invalid(
      `A rate is 1 to ${LIMITS.rateCalls} calls in 1ms to ${LIMITS.rateMs / DAY_MS}d, not ${text.slice(0, 60)}.`,
    );
  }
  return { calls, perMs };
}

export function formatRate({ calls, perMs }: Rate): string {
  return `${calls}/${formatDuration(perMs)}`;
}
