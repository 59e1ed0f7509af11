import { expect, test } from "vitest";
import { Batcher } from "./batcher.ts";

async function outcomes(isFaulty, probe) {
  let tries = 0;
  const batcher = new Batcher(
    async (items) => {
      tries++;
      if (items.some(isFaulty)) throw new Error("No.");
    },
    { database: { $queryRaw: probe } },
  );
  const settled = await Promise.allSettled(Array.from({ length: 64 }, (_, item) => batcher.add(item)));
  return { tries, failed: settled.filter(({ status }) => status === "rejected").length };
}

test("an item at fault fails alone", async () => {
  expect(
    await outcomes(
      (item) => item === 40,
      async () => {},
    ),
  ).toEqual({ tries: 13, failed: 1 });
});

test("in an outage a batch fails whole, at the first try", async () => {
  expect(
    await outcomes(
      () => true,
      () => Promise.reject(new Error("Away.")),
    ),
  ).toEqual({ tries: 1, failed: 64 });
});
