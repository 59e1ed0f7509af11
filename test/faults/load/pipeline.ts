// A retry, a map in a pool, a task under `maxActive` and two waits. A subscriber follows each run.
import { dag, sensor, waitUntil } from "zonda";
import { LIMITS_HOLD, tooManyRuns, tooManyTasks } from "./limits.ts";
import type { Part } from "./part.ts";

/** Past this backlog no run is triggered, so that a slow machine still gets to the end. */
const OPEN_RUNS = 6;

export const pipeline: Part = {
  pools: { narrow: 3 },
  withoutRetries: ["last"],

  dags: ({ common, noted }) => [
    dag("pipeline", { ...common, maxActiveRuns: 4 }, (d) => {
      const flaky = d.task("flaky", noted(50, { failures: 1 }));
      const after = [flaky];
      const parts = d.map("part", { after, over: [1, 2, 3], concurrency: 2, pool: "narrow" }, noted(400));
      const few = d.task("few", { after, maxActive: 2 }, noted(600));
      const pause = d.task("pause", { after }, waitUntil("2s"));
      const check = sensor({ every: "1s" }, ({ dueAt }) => Date.now() > dueAt.getTime() + 1500);
      const ready = d.task("ready", { after }, check);
      d.task("last", { after: [parts, few, pause, ready], retries: 0 }, noted(50));
    }),
  ],

  act: (users) =>
    users.repeat(async () => {
      if (await users.hasRoom("pipeline", OPEN_RUNS)) users.follow(await users.trigger("pipeline"));
    }),

  checks: {
    *[LIMITS_HOLD](trial) {
      yield* tooManyTasks(trial, { name: "the pool", most: 3, weights: { part: 1, tick: 2 } });
      yield* tooManyTasks(trial, { name: "maxActive", most: 2, weights: { few: 1 } });
      yield* tooManyTasks(trial, { name: "the map's concurrency", most: 2, weights: { part: 1 }, perRun: true });
      yield* tooManyRuns(trial, "pipeline", 4);
    },
  },
};
