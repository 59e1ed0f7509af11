import { admit } from "@zonda/core/admission";
import { Graph } from "@zonda/core/planner/graph";
import { plan } from "@zonda/core/planner/plan";
import { newRun, RunSnapshot } from "@zonda/core/planner/snapshot";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drive, randomSteps } from "./drive.ts";
import { POOL, randomManifest } from "./random-dag.ts";

function memoryStore(manifest) {
  const graph = new Graph(manifest);
  const runs = new Map();
  let now = new Date(0);
  const advance = (key, events) => runs.get(key).apply(plan(runs.get(key), events, now));
  return {
    async start() {
      const key = `run${runs.size}`;
      runs.set(
        key,
        new RunSnapshot(graph, newRun({ key, dagId: "random", versionId: "v", dueAt: now, intervalEnd: now })),
      );
      advance(key, [{ type: "adopt", versionId: "v" }, { type: "start" }]);
      return key;
    },
    async send(key, event) {
      advance(key, [event]);
      // Workers repeat what they are not sure has arrived.
      if ("executionId" in event) expect(plan(runs.get(key), [event], now).run).toBe(runs.get(key).run);
    },
    async settle() {
      for (const key of runs.keys()) advance(key, [{ type: "start" }]);
      const all = [...runs.values()];
      const demands = all.flatMap(({ run: { key, demand } }) =>
        demand ? { runKey: key, dagId: "random", demand } : [],
      );
      const bodies = all.flatMap(({ executions }) => [...executions.values()]).filter(({ slots }) => slots > 0);
      const usage = bodies.map((body) => ({ ...body, dagId: "random", count: 1 }));
      for (const [key, events] of admit(demands, new Map([[POOL.name, POOL.size]]), usage)) advance(key, events);
    },
    read: async (key) => runs.get(key),
    skipAhead(ms) {
      now = new Date(now.getTime() + ms);
    },
  };
}

test("the planner agrees with a simple model, keeps every limit and ends every run", async () => {
  await fc.assert(
    fc.asyncProperty(randomManifest, randomSteps, (manifest, steps) => drive(memoryStore(manifest), manifest, steps)),
    { seed: 1, endOnFailure: true, numRuns: Number(process.env.ZONDA_TEST_RUNS ?? 300) },
  );
});
