import { afterEach, expect, test, vi } from "vitest";
import { StartLimiter } from "./start-limiter.ts";

afterEach(() => vi.useRealTimers());

test("lets the next call in when one ends, or has gone on for a while, but not while its runner starts", async () => {
  vi.useFakeTimers();
  const turnstile = new StartLimiter(1);
  const turns = [];
  for (let count = 0; count < 3; count++) void turnstile.enter().then((turn) => turns.push(turn));
  await vi.advanceTimersByTimeAsync(1_000);
  expect(turns).toHaveLength(1);
  turns[0].begin();
  await vi.advanceTimersByTimeAsync(1_000);
  expect(turns).toHaveLength(2);
  turns[1][Symbol.dispose]();
  await vi.advanceTimersByTimeAsync(0);
  expect(turns).toHaveLength(3);
});
