import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { inBatches } from "./batches.ts";

test("updates that come during a pause are given together, and before an error", async () => {
  const source = new PassThrough({ objectMode: true });
  async function* failing() {
    yield* source;
    throw new Error("Gone");
  }
  const batches = inBatches(failing(), 20);
  source.write(1);
  expect((await batches.next()).value).toEqual([1]);
  source.write(2);
  source.end(3);
  expect((await batches.next()).value).toEqual([2, 3]);
  await expect(batches.next()).rejects.toThrow("Gone");
});
