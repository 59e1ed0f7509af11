import { admit } from "@zonda/core/admission";
import type { Manifest } from "@zonda/core/dags";
import { Graph, newRun, plan, type RunEvent, RunSnapshot } from "@zonda/core/planner";
import { expect } from "vitest";
import type { Store } from "./drive.ts";
import { POOL } from "./random-dag.ts";

export function memoryStore(manifest: Manifest): Store {
  const graph = new Graph(manifest);
  const runs = new Map<string, RunSnapshot>();
  let now = new Date(0);
  const runOf = (key: string): RunSnapshot => runs.get(key) ?? expect.unreachable(`There is no ${key}.`);
  const advance = (key: string, events: readonly RunEvent[]): void => runOf(key).apply(plan(runOf(key), events, now));
  return {
    async start() {
      const key = `run${runs.size}`;
      const run = newRun({ key, dagId: "random", versionId: "v", dueAt: now, intervalEnd: now });
      runs.set(key, new RunSnapshot(graph, run));
      advance(key, [{ type: "adopt", versionId: "v" }, { type: "start" }]);
      return key;
    },
    async send(key, event) {
      advance(key, [event]);
      // Workers repeat what they are not sure has arrived.
      if ("executionId" in event) expect(plan(runOf(key), [event], now).run).toBe(runOf(key).run);
    },
    async settle() {
      for (const key of runs.keys()) advance(key, [{ type: "start" }]);
      const all = [...runs.values()];
      const demands = all.flatMap(({ run: { key, demand } }) =>
        demand ? { runKey: key, dagId: "random", dueAt: new Date(0), demand } : [],
      );
      const bodies = all.flatMap(({ executions }) => [...executions.values()]).filter(({ slots }) => slots > 0);
      const usage = bodies.map((body) => ({ ...body, dagId: "random", count: 1 }));
      for (const [key, events] of admit(demands, new Map([[POOL.name, { slots: POOL.size }]]), usage))
        advance(key, events);
    },
    read: async (key) => runOf(key),
    skipAhead(ms) {
      now = new Date(now.getTime() + ms);
    },
  };
}
