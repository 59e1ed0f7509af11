import { setTimeout as sleep } from "node:timers/promises";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";
import { look, readWatchers } from "../watches/sight.ts";
import type { Loop } from "./loop.ts";

/** A busy DAG hints at every commit. Resting this many times as long as it worked bounds what that can cost. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 1_000;

/**
 * Looks on behalf of every instance that waits on another run. It goes by the state that is stored, and not by events,
 * so a change that no one announced is still seen at the next sweep.
 */
export function lookout(engine: Engine): Loop {
  const { runs, now } = engine;
  let watched: string[] = [];
  return {
    name: "lookout",
    get topics() {
      return [topics.watchers, ...watched.map(topics.dag)];
    },
    async pass() {
      const began = performance.now();
      const watchers = await readWatchers(engine);
      watched = [...new Set(watchers.map(({ wait }) => wait.dagId))].sort();
      if (watchers.length === 0) return undefined;

      const sights = await look(engine, watchers);
      const time = now();
      await Promise.all(
        watchers.map(async ({ runKey, taskId, mapIndex, attempt, note, dueAt }, index) => {
          const sight = sights[index];
          if (!sight || (sight.type === "unready" && sight.reason === note && !(dueAt && dueAt <= time))) return;
          await runs.submit(runKey, { type: "looked", instance: { taskId, mapIndex }, attempt, sight });
        }),
      );
      await sleep(Math.min((performance.now() - began) * REST_FACTOR, LONGEST_REST_MS));
      const deadlines = watchers.flatMap(({ dueAt }) => (dueAt && dueAt > time ? dueAt.getTime() : []));
      return deadlines.length > 0 ? new Date(deadlines.reduce((a, b) => Math.min(a, b))) : undefined;
    },
  };
}
