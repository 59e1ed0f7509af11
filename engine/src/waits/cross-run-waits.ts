import { setTimeout as sleep } from "node:timers/promises";
import { instanceName } from "@zonda/core/runs";
import { LRUCache } from "lru-cache";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { checkWaits, readWatchers, type Watcher } from "./check-waits.ts";

/** A busy DAG hints at every commit. Resting this many times as long as it worked bounds what that can cost. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 1_000;
/** A wait for more runs than this is left alone after each check, for 1 ms a run, so that it can't crowd out other work. */
const MANY_RUNS = 500;

/**
 * Ends each wait on another run once that run allows it. It goes by the state that is stored, and not by events,
 * so a change that no one announced is still seen at the next sweep.
 */
export function crossRunWaits(engine: Engine): Loop {
  const { runs, now } = engine;
  let watched: string[] = [];
  const resting = new LRUCache<string, true>({ max: 10_000 });
  const keyOf = (watcher: Watcher): string => `${watcher.runKey} ${instanceName(watcher)}`;
  return {
    name: "cross-run-waits",
    get topics() {
      return [topics.watchers, ...watched.map(topics.dag)];
    },
    async pass() {
      const began = performance.now();
      const watchers = await readWatchers(engine);
      watched = [...new Set(watchers.map(({ wait }) => wait.dagId))].sort();
      if (watchers.length === 0) return undefined;

      const time = now();
      const isDue = ({ dueAt }: Watcher): boolean => dueAt !== null && dueAt <= time;
      const active = watchers.filter((watcher) => isDue(watcher) || !resting.has(keyOf(watcher)));
      const results = await checkWaits(engine, active);
      await Promise.all(
        active.map(async (watcher, index) => {
          const { runKey, taskId, mapIndex, attempt, note } = watcher;
          const { check, runs: count = 0 } = results[index] ?? {};
          if (count > MANY_RUNS) resting.set(keyOf(watcher), true, { ttl: count });
          if (!check || (check.type === "unready" && check.reason === note && !isDue(watcher))) return;
          await runs.offer(runKey, { type: "waitChecked", instance: { taskId, mapIndex }, attempt, check });
        }),
      );
      await sleep(Math.min((performance.now() - began) * REST_FACTOR, LONGEST_REST_MS));
      const deadlines = watchers.flatMap(({ dueAt }) => (dueAt && dueAt > time ? dueAt.getTime() : []));
      return deadlines.length > 0 ? new Date(deadlines.reduce((a, b) => Math.min(a, b))) : undefined;
    },
  };
}
