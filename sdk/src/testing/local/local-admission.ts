import { admit, type PoolLimits, type Rate } from "@zonda/core/admission";
import type { RunEvent, RunSnapshot } from "@zonda/core/planner";

export interface LocalPool {
  slots: number;
  rate?: Rate;
}

/** What admission would tell a run that had its pools to itself. */
export class LocalAdmission {
  /** When a rate that is wanted next has more room. */
  roomAt = Infinity;
  readonly #pools: ReadonlyMap<string, LocalPool>;
  /** By pool, oldest first: when its rate's calls started. */
  readonly #starts = new Map<string | null, number[]>();

  constructor(pools: ReadonlyMap<string, LocalPool> = new Map()) {
    this.#pools = pools;
  }

  recordStart(pool: string | null, now: Date): void {
    if (!this.#starts.get(pool)?.push(now.getTime())) this.#starts.set(pool, [now.getTime()]);
  }

  decide(snapshot: RunSnapshot, now: Date): RunEvent[] {
    const { key: runKey, dagId, dueAt, demand } = snapshot.run;
    this.roomAt = Infinity;
    if (!demand) return [];
    const names = demand.lanes.flatMap(({ pool }) => pool?.name ?? []);
    const limits = new Map(names.map((name) => [name, this.#limitsOf(name, snapshot, now.getTime())]));
    // No one can grow a pool here, so a task that does not fit would wait for ever.
    const rejections = demand.lanes.flatMap(({ id: laneId, pool }): RunEvent[] => {
      const size = pool && limits.get(pool.name)?.slots;
      if (!pool || size === undefined || pool.slots <= size) return [];
      const reason = `It needs ${pool.slots} slots of the pool "${pool.name}", which has only ${size}.`;
      return [{ type: "reject", laneId, reason }];
    });
    if (rejections.length > 0) return rejections;
    const usage = [...snapshot.executions.values()]
      .filter(({ slots }) => slots > 0)
      .map(({ call, taskId, pool, slots }) => ({ dagId, taskId, pool, slots, count: Number(call === "body") }));
    return admit([{ runKey, dagId, dueAt, demand }], limits, usage).get(runKey) ?? [];
  }

  #limitsOf(name: string, { executions }: RunSnapshot, now: number): PoolLimits {
    const { slots = Infinity, rate } = this.#pools.get(name) ?? {};
    if (!rate) return { slots };
    const starts = (this.#starts.get(name) ?? []).filter((at) => at + rate.perMs > now);
    this.#starts.set(name, starts);
    this.roomAt = Math.min(this.roomAt, (starts[0] ?? Infinity) + rate.perMs);
    const unclaimed = [...executions.values()].filter(({ pool, worker }) => pool === name && worker === null);
    return { slots, calls: rate.calls - starts.length - unclaimed.length };
  }
}
