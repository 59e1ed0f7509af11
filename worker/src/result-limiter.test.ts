import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Tasks } from "@zonda/runner/fixtures/tasks";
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

test("only a large result waits in its runner, and its time-out does not run meanwhile", async () => {
  await using tasks = new Tasks();
  const asked: number[] = [];
  const timeoutMs = 1_000;
  const makeRoom = (chars: number) => (asked.push(chars), sleep(timeoutMs));
  const bundle = await tasks.load("() => 'x'.repeat(calls++ ? 2e6 : 10)", "let calls = 0;");
  await tasks.run(bundle, { makeRoom });
  const { output, failure } = await tasks.run(bundle, { makeRoom, timeoutMs });
  expect([failure, String(output).length]).toEqual([undefined, 2e6]);
  expect(asked).toEqual([expect.closeTo(2e6, -2)]);
});
