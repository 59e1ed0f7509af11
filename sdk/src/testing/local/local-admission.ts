import { admit } from "@zonda/core/admission";
import type { RunEvent, RunSnapshot } from "@zonda/core/planner";

/** What admission would tell a run that had its pools to itself. */
export function admitLocally({ run, executions }: RunSnapshot, pools?: ReadonlyMap<string, number>): RunEvent[] {
  const { key: runKey, dagId, demand } = run;
  if (!demand) return [];
  const names = demand.lanes.flatMap(({ pool }) => pool?.name ?? []);
  const sizes = new Map(names.map((name) => [name, pools?.get(name) ?? Infinity]));
  // No one can grow a pool here, so a task that does not fit would wait for ever.
  const rejections = demand.lanes.flatMap(({ id: laneId, pool }): RunEvent[] => {
    const size = pool && sizes.get(pool.name);
    if (!pool || size === undefined || pool.slots <= size) return [];
    const reason = `It needs ${pool.slots} slots of the pool "${pool.name}", which has only ${size}.`;
    return [{ type: "reject", laneId, reason }];
  });
  if (rejections.length > 0) return rejections;
  const usage = [...executions.values()]
    .filter(({ slots }) => slots > 0)
    .map(({ taskId, pool, slots }) => ({ dagId, taskId, pool, slots, count: 1 }));
  return admit([{ runKey, dagId, demand }], sizes, usage).get(runKey) ?? [];
}
