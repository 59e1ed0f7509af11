import { admit, type PoolLimits, type RunDemand } from "@zonda/core/admission";
import type { RunEvent } from "@zonda/core/planner";
import type { Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import { lockAdmission } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { countCalls, type RateUses, readRateUses, recordUnreportedStarts } from "./rates.ts";
import { readUsage } from "./usage.ts";

interface Decision {
  events: Map<string, RunEvent[]>;
  /** Of the pools that are wanted. */
  rates: RateUses;
}

/** Applies the limits that runs share: pools and `maxActive`. Nothing else starts a task that stands under one. */
export function admission({ prisma, runs, now, timing }: Engine): Loop {
  let sweptAt = -Infinity;
  return {
    name: "admission",
    topics: [topics.admission],
    async pass() {
      // Most passes find nothing to admit, and need not hold up this process's other commits to learn that.
      let decision = await decide(prisma, runs.held);
      if (decision.rates.size > 0 || performance.now() - sweptAt >= timing.sweepMs) {
        sweptAt = performance.now();
        if (await recordUnreportedStarts(prisma)) decision = await decide(prisma, runs.held);
      }
      if (decision.events.size > 0) {
        await runs.transact(
          async (transaction) => {
            await lockAdmission(transaction.tx);
            decision = await decide(transaction.tx, runs.held);
            await transaction.advance(decision.events);
            const counted = transaction.effects.toSend.filter(({ inRate }) => inRate);
            await countCalls(transaction.tx, counted, decision.rates);
          },
          () => runs.probe(decision.events.keys()),
        );
      }
      const waits = [...decision.rates.values()].flatMap(({ roomInMs }) => roomInMs ?? []);
      return waits.length > 0 ? new Date(now().getTime() + Math.min(...waits)) : undefined;
    },
  };
}

/** A run that another session holds can take no slot, so it gives way to those behind it. */
async function decide(client: Transaction, held: string[]): Promise<Decision> {
  const demands = await client.$queryRaw<RunDemand[]>`
    SELECT key AS "runKey", "dagId", "dueAt", type = 'backfill' AS "isBackfill", demand FROM "DagRun"
    WHERE demand IS NOT NULL AND key <> ALL(${held}::uuid[]) ORDER BY "dueAt", key`;
  if (demands.length === 0) return { events: new Map(), rates: new Map() };
  const wanted = new Set(demands.flatMap(({ demand }) => demand.lanes.map(({ pool }) => pool?.name)));
  const all = await client.pool.findMany({ select: { name: true, slots: true, rate: true } });
  const pools = all.filter(({ name }) => wanted.has(name));
  const rates = await readRateUses(client, pools);
  const limits = pools.map(({ name, slots }): [string, PoolLimits] => {
    const rate = rates.get(name);
    return [name, { slots, calls: rate && rate.calls - rate.used }];
  });
  return { events: admit(demands, new Map(limits), await readUsage(client)), rates };
}
