import type { RunEvent } from "@zonda/core/planner/events";
import type { Prisma } from "@zonda/prisma/database";
import type { RunTransaction } from "./transaction.ts";

export type NewRun = Omit<Prisma.DagRunCreateManyInput, "key">;

/** Adds runs, and starts as many as there is room for. Their DAGs must be locked. Gives their keys. */
export async function createRuns(runs: RunTransaction, data: NewRun[]): Promise<string[]> {
  const created = await runs.tx.dagRun.createManyAndReturn({ data, select: { key: true, versionId: true } });
  const events = new Map(created.map(({ key, versionId }) => [key, [{ type: "adopt", versionId } as const]]));
  await startRuns(runs, [...new Set(data.map(({ dagId }) => dagId))], events);
  return created.map(({ key }) => key);
}

/** Starts queued runs, oldest first, as far as each DAG's `maxActiveRuns` allows. The DAGs must be locked. */
export async function startRuns(
  runs: RunTransaction,
  dagIds: readonly string[],
  alongWith: ReadonlyMap<string, readonly RunEvent[]> = new Map(),
): Promise<void> {
  const startable = await runs.tx.$queryRaw<{ key: string }[]>`
    SELECT queued.key FROM "Dag" AS dag, LATERAL (
      SELECT key FROM "DagRun" WHERE "dagId" = dag.id AND state = 'queued'
      ORDER BY "dueAt", key
      LIMIT greatest(0, dag."maxActiveRuns" - (SELECT count(*) FROM "DagRun" WHERE "dagId" = dag.id AND state = 'running'))
    ) AS queued
    WHERE dag.id = ANY(${dagIds}::text[])`;
  const events = new Map(alongWith);
  for (const { key } of startable) events.set(key, [...(events.get(key) ?? []), { type: "start" }]);
  await runs.advance(events);
}
