import fc from "fast-check";
import { test } from "vitest";
import { drive, randomSteps } from "./drive.ts";
import { memoryStore } from "./memory-store.ts";
import { randomManifest } from "./random-dag.ts";

test("the planner agrees with a simple model, keeps every limit and ends every run", async () => {
  await fc.assert(
    fc.asyncProperty(randomManifest, randomSteps, (manifest, steps) => drive(memoryStore(manifest), manifest, steps)),
    { seed: 1, endOnFailure: true, numRuns: Number(process.env.ZONDA_TEST_RUNS ?? 300) },
  );
});
