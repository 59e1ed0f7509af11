// A call counts toward its pool's rate from its admission until one whole window after it has started. So however long
// it stands in a queue, no window holds more starts than the rate. A pool has at most a row for each call of its rate.
import { parseRate, type RateUse } from "@zonda/core/admission";
import type { Pool, Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { Engine } from "../engine.ts";

/** `roomInMs` is the time until `roomAt`, which is on the database's clock. */
export type RateUses = Map<string, RateUse & { roomInMs: number | null }>;

/** By name, for those of the pools that have a rate. */
export async function readRateUses(client: Transaction, pools: Pick<Pool, "name" | "rate">[]): Promise<RateUses> {
  const rates = pools.flatMap(({ name, rate }) => (rate === null ? [] : { name, ...parseRate(rate) }));
  if (rates.length === 0) return new Map();
  const uses = await client.$queryRaw<(RateUse & { name: string; roomInMs: number | null })[]>`
    SELECT name, calls, "perMs", used, "roomAt",
      ceil(extract(epoch FROM "roomAt" - statement_timestamp()) * 1000)::float8 AS "roomInMs"
    FROM json_to_recordset(${JSON.stringify(rates)}::json) AS rate(name text, calls int, "perMs" float8),
    LATERAL (
      SELECT count(*)::int AS used, min("startedAt") + "perMs" * interval '1ms' AS "roomAt" FROM (
        SELECT "startedAt" FROM "PoolCall" WHERE "poolName" = name
          AND ("startedAt" IS NULL OR "startedAt" > statement_timestamp() - "perMs" * interval '1ms')
        ORDER BY "startedAt" DESC NULLS FIRST LIMIT calls
      ) AS newest
    ) AS counted`;
  return new Map(uses.map((use) => [use.name, use]));
}

/** In the transaction that admits them. It also forgets the calls that have left their window. */
export async function countCalls(
  tx: Transaction,
  admitted: { id: string; pool: string | null }[],
  uses: RateUses,
): Promise<void> {
  for (const [name, { perMs }] of uses) {
    const ids = admitted.filter(({ pool }) => pool === name).map(({ id }) => id);
    if (ids.length === 0) continue;
    await tx.$executeRaw`
      WITH forgotten AS (
        DELETE FROM "PoolCall"
        WHERE "poolName" = ${name} AND "startedAt" <= statement_timestamp() - ${perMs}::float8 * interval '1ms'
      )
      INSERT INTO "PoolCall" ("executionId", "poolName") SELECT unnest(${ids}::text[]), ${name}`;
  }
}

export async function recordStart({ prisma, bus }: Engine, executionId: string): Promise<void> {
  await prisma.$executeRaw`
    UPDATE "PoolCall" SET "startedAt" = clock_timestamp() WHERE "executionId" = ${executionId} AND "startedAt" IS NULL`;
  bus.announce(topics.admission);
}

/** A call that was lost or cancelled may have started without saying so, at any time up to now. Gives how many. */
export function recordUnreportedStarts(client: Transaction): Promise<number> {
  return client.$executeRaw`
    UPDATE "PoolCall" SET "startedAt" = clock_timestamp() WHERE "executionId" IN (
      SELECT "executionId" FROM "PoolCall"
      WHERE "startedAt" IS NULL AND NOT EXISTS (SELECT FROM "Execution" WHERE id = "executionId")
      FOR UPDATE SKIP LOCKED)`;
}
