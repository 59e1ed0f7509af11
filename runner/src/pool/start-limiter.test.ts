import { afterEach, expect, test, vi } from "vitest";
import { StartLimiter } from "./start-limiter.ts";

afterEach(() => vi.useRealTimers());

test("lets the next call in when one ends, or has gone on for a while, but not while its runner starts", async () => {
  vi.useFakeTimers();
  const limiter = new StartLimiter(1);
  const permits = [];
  for (let count = 0; count < 3; count++) void limiter.enter().then((permit) => permits.push(permit));
  await vi.advanceTimersByTimeAsync(1_000);
  expect(permits).toHaveLength(1);
  permits[0].begin();
  await vi.advanceTimersByTimeAsync(1_000);
  expect(permits).toHaveLength(2);
  permits[1][Symbol.dispose]();
  await vi.advanceTimersByTimeAsync(0);
  expect(permits).toHaveLength(3);
});
