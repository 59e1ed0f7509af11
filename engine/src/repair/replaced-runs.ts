import type { Transaction } from "@zonda/prisma/database";
import { DECIDING_RUN_FIRST, EVERY_RUN } from "../runs/every-run.ts";
import type { RunToClear } from "./candidate.ts";

/**
 * The keys of those among one DAG's runs whose date has another run in their place. A backfill's run replaces any, and
 * is replaced by a scheduled one or, if it was cancelled, by any. Other runs of one date may differ in their params.
 */
export async function findReplaced(client: Transaction, runs: readonly RunToClear[]): Promise<Set<string>> {
  const [first] = runs;
  if (!first) return new Set();
  const replaced = await client.$queryRaw<{ key: string }[]>`
    SELECT key FROM (
      SELECT key, type, state, array_agg(type::text) OVER (
        PARTITION BY "logicalDate" ORDER BY ${DECIDING_RUN_FIRST} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
      ) AS ahead
      FROM ${EVERY_RUN} WHERE "dagId" = ${first.dagId}
        AND "logicalDate" = ANY(${runs.map(({ logicalDate }) => logicalDate.toISOString())}::timestamptz[])
    ) AS ranked
    WHERE key = ANY(${runs.map(({ key }) => key)}::uuid[]) AND state NOT IN ('queued', 'running') AND ahead IS NOT NULL
      AND ('backfill' = ANY(ahead) OR (type = 'backfill' AND (state = 'cancelled' OR 'scheduled' = ANY(ahead))))`;
  return new Set(replaced.map(({ key }) => key));
}
