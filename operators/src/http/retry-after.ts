import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "@zonda/sdk/operator-kit";
import type { Response } from "undici";
import type { Answer } from "./exchange.ts";

/** The wait that `Retry-After` asks for, in seconds or as a date. A date is measured on the server's own clock. */
export function retryAfterMs({ headers }: Response): number | undefined {
  const asked = headers.get("retry-after") ?? "";
  const ms = /^\d+(\.\d+)?$/.test(asked)
    ? Math.ceil(Number(asked) * 1000)
    : Date.parse(asked) - (Date.parse(headers.get("date") ?? "") || Date.now());
  return ms >= 0 ? Math.min(ms, LIMITS.retryAfterMs) : undefined;
}

/**
 * Sends again after each wait that `waitOf` reads from an answer, while those come to no more than `mostMs`. Gives the
 * last answer, and the wait that it still asks for.
 */
export async function sendThroughShortWaits(
  send: () => Promise<Answer>,
  waitOf: (answer: Answer) => number | undefined,
  mostMs: number,
  signal: AbortSignal,
): Promise<{ answer: Answer; waitMs?: number }> {
  for (let tries = 1, waitedMs = 0; ; tries++) {
    const answer = await send();
    const waitMs = waitOf(answer);
    waitedMs += waitMs ?? 0;
    if (waitMs === undefined || tries === LIMITS.requestTries || waitedMs > mostMs) return { answer, waitMs };
    await sleep(waitMs, undefined, { signal });
  }
}
