import { newRun, type RunEvent } from "@zonda/core/planner";
import type { Labels } from "@zonda/core/runs";
import { type DagRun, Prisma } from "@zonda/prisma/database";
import { v7 as timeOrderedUuid } from "uuid";
import { EVERY_RUN } from "./every-run.ts";
import { indexLabels } from "./labels.ts";
import type { RunTransaction } from "./writer/transaction.ts";

const GIVEN = [
  "dagId",
  "runId",
  "type",
  "versionId",
  "params",
  "logicalDate",
  "intervalStart",
  "intervalEnd",
  "dueAt",
  "createdAt",
] as const;
const COLUMNS = Prisma.raw(["key", "perKey", "labels", ...GIVEN].map((name) => `"${name}"`).join());

/** The runs of the row `dag` with a body that is still being stopped. That may outlast its run. */
const STOPPING_RUNS = Prisma.sql`
  SELECT FROM "Execution", LATERAL (SELECT "dagId" FROM "DagRun" WHERE key = "runKey" LIMIT 1) AS owner
  WHERE stopping AND call = 'body' AND owner."dagId" = dag.id`;

/** How many more runs of the row `dag` may be running. Under a limit of one, no two runs' bodies may overlap. */
export const FREE_RUN_SLOTS = Prisma.sql`
  CASE WHEN dag."maxActiveRuns" = 1 AND EXISTS (${STOPPING_RUNS}) THEN 0
  ELSE greatest(0, dag."maxActiveRuns" - (SELECT count(*) FROM "DagRun" WHERE "dagId" = dag.id AND state = 'running')) END`;

export type NewRun = Pick<DagRun, (typeof GIVEN)[number]> & Partial<Pick<DagRun, "perKey">> & { labels?: Labels };

type EventsByRun = ReadonlyMap<string, readonly RunEvent[]>;

/** Adds runs, and starts as many as there is room for. Their DAGs must be locked. Gives their keys. */
export async function createRuns(runs: RunTransaction, data: NewRun[]): Promise<string[]> {
  const events = await insert(runs, data, []);
  await startRuns(runs, [...new Set(data.map(({ dagId }) => dagId))], events);
  return [...events.keys()];
}

/** Adds runs that have succeeded with nothing executed. */
export async function createMarkedRuns(runs: RunTransaction, data: NewRun[], by: string): Promise<void> {
  await runs.advance(await insert(runs, data, [{ type: "end", state: "success", by }]));
}

async function insert(runs: RunTransaction, data: NewRun[], then: RunEvent[]): Promise<EventsByRun> {
  const created = data.map((run) => ({ ...run, key: timeOrderedUuid() }));
  // Prisma would compile a query for each call, which takes longer than the insert.
  await runs.tx.$executeRaw`
    INSERT INTO "DagRun" (${COLUMNS})
    SELECT ${COLUMNS} FROM json_populate_recordset(null::"DagRun", ${JSON.stringify(created)}::json)`;
  await indexLabels(runs.tx, created);
  for (const { key, dagId, runId, versionId, dueAt, intervalEnd } of created) {
    await runs.holdNew(newRun({ key, dagId, runId, versionId, dueAt, intervalEnd }));
  }
  return new Map(created.map(({ key, versionId }) => [key, [{ type: "adopt", versionId }, ...then]]));
}

/**
 * Starts queued runs as far as each DAG's `maxActiveRuns` allows: manual runs first and backfills' last, each by logical date.
 * The DAGs must be locked.
 */
export async function startRuns(
  runs: RunTransaction,
  dagIds: readonly string[],
  alongWith: EventsByRun = new Map(),
): Promise<void> {
  const startable = await runs.tx.$queryRaw<{ key: string }[]>`
    SELECT queued.key FROM "Dag" AS dag, LATERAL (
      SELECT key FROM "DagRun" WHERE "dagId" = dag.id AND state = 'queued'
      ORDER BY type = 'backfill', type <> 'manual', "logicalDate", key
      LIMIT ${FREE_RUN_SLOTS}
    ) AS queued
    WHERE dag.id = ANY(${dagIds}::text[])`;
  const keys = startable.map(({ key }) => key);
  await startChosenRuns(runs, keys, alongWith);
}

/** For a caller that has seen to it that these have room. It fixes each one's `previousSuccess`. */
export async function startChosenRuns(
  runs: RunTransaction,
  keys: readonly string[],
  alongWith: EventsByRun = new Map(),
): Promise<void> {
  const events = new Map(alongWith);
  for (const key of keys) events.set(key, [...(events.get(key) ?? []), { type: "start" }]);
  await runs.advance(events);
  if (keys.length === 0) return;
  // By the interval's end, since a manual run's logical date can be later than that of a run that covers more.
  await runs.tx.$executeRaw`
    UPDATE "DagRun" AS run SET "previousSuccess" = (
      SELECT "intervalEnd" FROM ${EVERY_RUN}
      WHERE "dagId" = run."dagId" AND state = 'success'
        AND "intervalEnd" <= run."intervalEnd" AND "logicalDate" < run."logicalDate"
      ORDER BY "intervalEnd" DESC LIMIT 1)
    WHERE key = ANY(${keys}::uuid[])`;
}
