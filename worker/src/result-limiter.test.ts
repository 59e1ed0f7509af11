import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { ResultLimiter } from "./result-limiter.ts";

test("results come in order as room is given back, and one that is larger than the room comes alone", async () => {
  const limiter = new ResultLimiter(10);
  const admitted: number[] = [];
  const reservations = [4, 5, 3, 20, 1].map((chars) => {
    const reservation = limiter.reserve();
    void reservation.take(chars).then(() => admitted.push(chars));
    return reservation;
  });
  const afterEnding = async (...indexes: number[]) => {
    for (const index of indexes) reservations[index][Symbol.dispose]();
    await setImmediate();
    return admitted.splice(0);
  };
  expect(await afterEnding()).toEqual([4, 5]);
  // One that ends while it waits gives up its place.
  expect(await afterEnding(2, 0)).toEqual([]);
  expect(await afterEnding(1)).toEqual([20]);
  expect(await afterEnding(3)).toEqual([1]);
});
