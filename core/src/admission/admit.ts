import { addTo } from "../planner/count-map.ts";
import type { RunEvent } from "../planner/events.ts";
import type { Demand } from "../planner/rows.ts";

export interface RunDemand {
  runKey: string;
  dagId: string;
  demand: Demand;
}

/** Live bodies, counted from their rows. */
export interface Usage {
  dagId: string;
  taskId: string;
  pool: string | null;
  count: number;
  slots: number;
}

/** Shares out what pools and `maxActive` leave free: by priority, and among equals in the order given. */
export function admit(
  demands: readonly RunDemand[],
  poolSizes: ReadonlyMap<string, number>,
  usage: readonly Usage[],
): Map<string, RunEvent[]> {
  const free = new Map(poolSizes);
  const active = new Map<string, number>();
  for (const { dagId, taskId, pool, count, slots } of usage) {
    if (pool !== null) addTo(free, pool, -slots);
    addTo(active, `${dagId} ${taskId}`, count);
  }
  const room = new Map(demands.map(({ runKey, demand }) => [runKey, demand.room]));
  const lanes = demands.flatMap(({ runKey, dagId, demand }) =>
    demand.lanes.map((lane) => ({ runKey, dagId, ...lane })),
  );

  const events = new Map<string, RunEvent[]>();
  const tell = (runKey: string, event: RunEvent): unknown =>
    events.get(runKey)?.push(event) ?? events.set(runKey, [event]);
  for (const { runKey, dagId, id: laneId, pool, taskId, maxActive, count } of lanes.sort(
    (a, b) => b.priority - a.priority,
  )) {
    if (pool && !poolSizes.has(pool.name)) {
      const reason = `There is no pool "${pool.name}". Make it with: zonda pools set ${pool.name} <slots>`;
      tell(runKey, { type: "reject", laneId, reason });
      continue;
    }
    // It waits for its pool to grow, and meanwhile keeps no slots from the tasks that fit.
    if (pool && pool.slots > (poolSizes.get(pool.name) ?? 0)) continue;
    const task = `${dagId} ${taskId}`;
    const wanted = Math.min(count, room.get(runKey) ?? 0, (maxActive ?? Infinity) - (active.get(task) ?? 0));
    const granted = pool ? Math.min(wanted, Math.floor((free.get(pool.name) ?? 0) / pool.slots)) : wanted;
    if (granted > 0) {
      tell(runKey, { type: "admit", laneId, count: granted });
      addTo(room, runKey, -granted);
      addTo(active, task, granted);
      if (pool) addTo(free, pool.name, -granted * pool.slots);
    }
    // What is left is kept for this lane, or small tasks would starve one that needs many slots.
    if (pool && granted < wanted) free.set(pool.name, 0);
  }
  return events;
}
