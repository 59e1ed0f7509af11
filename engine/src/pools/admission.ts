import { admit, type RunDemand } from "@zonda/core/admission";
import type { RunEvent } from "@zonda/core/planner";
import type { Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import { lockAdmission } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import type { Loop } from "../loops/loop.ts";
import { readUsage } from "./usage.ts";

/** Applies the limits that runs share: pools and `maxActive`. Nothing else starts a task that stands under one. */
export function admission({ prisma, runs }: Engine): Loop {
  return {
    name: "admission",
    topics: [topics.admission],
    async pass() {
      // Most passes find nothing to admit, and need not hold up this process's other commits to learn that.
      let events = await decide(prisma, runs.held);
      if (events.size === 0) return;
      await runs.transact(
        async (transaction) => {
          await lockAdmission(transaction.tx);
          events = await decide(transaction.tx, runs.held);
          await transaction.advance(events);
        },
        () => runs.probe(events.keys()),
      );
    },
  };
}

/** A run that another session holds can take no slot, so it gives way to those behind it. */
async function decide(client: Transaction, held: string[]): Promise<Map<string, RunEvent[]>> {
  // Among equals, a backfill gives way to the rest.
  const demands = await client.$queryRaw<RunDemand[]>`
    SELECT key AS "runKey", "dagId", demand FROM "DagRun" WHERE demand IS NOT NULL AND key <> ALL(${held}::uuid[])
    ORDER BY type = 'backfill', "dueAt", key`;
  if (demands.length === 0) return new Map();
  const pools = await client.pool.findMany({ select: { name: true, slots: true } });
  return admit(demands, new Map(pools.map(({ name, slots }) => [name, slots])), await readUsage(client));
}
