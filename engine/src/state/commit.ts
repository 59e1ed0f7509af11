import type { Changes, RunEvent } from "@zonda/core/planner";
import type { StateView, StateWriter } from "@zonda/core/runs";
import { Prisma, type Transaction } from "@zonda/prisma/database";
import { lockStates } from "../database/locks.ts";

/** Joins the state of the row of "DagRun" that is called `run`. No key is empty, so that stands for none. */
const OF_RUN = Prisma.sql`(state."dagId", state.key) = (run."dagId", coalesce(run."perKey", ''))`;

/** Such an event can't be committed in one statement. */
export function usesState(event: RunEvent): boolean {
  return event.type === "report" && event.report.state !== undefined;
}

function namesWritten(events: readonly RunEvent[]): string[] {
  return events.flatMap((event) =>
    event.type === "report" ? (event.report.state?.writes.map(({ name }) => name) ?? []) : [],
  );
}

/** Takes the locks for all the state that these events write, at once so that they are in order. */
export async function lockWrittenState(
  tx: Transaction,
  events: ReadonlyMap<string, readonly RunEvent[]>,
): Promise<void> {
  const runKeys = [...events].flatMap(([key, ofRun]) => (namesWritten(ofRun).length > 0 ? key : []));
  if (runKeys.length > 0) await lockStates(tx, runKeys);
}

/** Nothing, if the events write no state. The rows are locked too, so that a reset comes wholly before or after. */
export async function readStateView(
  tx: Transaction,
  runKey: string,
  events: readonly RunEvent[],
): Promise<StateView | undefined> {
  const names = namesWritten(events);
  if (names.length === 0) return undefined;
  const [row] = await tx.$queryRaw<
    { writers: (StateWriter & { name: string })[]; seen: [string, string | null][]; count: number }[]
  >`
    SELECT (
      SELECT coalesce(json_agg(writer), '[]') FROM (
        SELECT name, version, state."runId", CASE WHEN state."runKey" = run.key THEN 'same'
          WHEN state."logicalDate" > run."logicalDate" THEN 'later' ELSE 'other' END AS run
        FROM "State" AS state WHERE ${OF_RUN} AND name = ANY(${names}::text[]) FOR UPDATE OF state) AS writer
    ) AS writers, (
      SELECT coalesce(json_agg(json_build_array(name, version)), '[]') FROM "SeenState"
      WHERE "runKey" = run.key AND name = ANY(${names}::text[])
    ) AS seen, (SELECT count(*)::int FROM "State" AS state WHERE ${OF_RUN}) AS count
    FROM "DagRun" AS run WHERE key = ${runKey}::uuid`;
  return row && { ...row, writers: new Map(row.writers.map((one) => [one.name, one])), seen: new Map(row.seen) };
}

/** In the commit that records the task's success. */
export async function writeState(tx: Transaction, { run: { key }, state }: Changes): Promise<void> {
  if (!state) return;
  await tx.$executeRaw`
    WITH run AS (
      SELECT key, "dagId", "perKey", "runId", "logicalDate" FROM "DagRun" WHERE key = ${key}::uuid
    ), new AS (
      SELECT name, data, secrets, version, "taskId", at FROM json_to_recordset(${JSON.stringify(state.writes)}::json)
        AS (name text, data text, secrets text, version text, "taskId" text, at timestamptz)
    ), unset AS (
      DELETE FROM "State" AS state USING run, new WHERE ${OF_RUN} AND state.name = new.name AND new.data IS NULL
    ), written AS (
      INSERT INTO "State" ("dagId", key, name, data, secrets, version, "runKey", "runId", "logicalDate", "taskId", "updatedAt")
      SELECT "dagId", coalesce("perKey", ''), name, data, secrets, version, key, "runId", "logicalDate", "taskId", at
      FROM run, new WHERE data IS NOT NULL
      ON CONFLICT ("dagId", key, name) DO UPDATE SET data = excluded.data, secrets = excluded.secrets,
        version = excluded.version, "runKey" = excluded."runKey", "runId" = excluded."runId",
        "logicalDate" = excluded."logicalDate", "taskId" = excluded."taskId", "updatedAt" = excluded."updatedAt"
    )
    INSERT INTO "SeenState" ("runKey", name, version)
    SELECT key, name, version FROM run, json_to_recordset(${JSON.stringify(state.seen)}::json) AS (name text, version text)
    ON CONFLICT ("runKey", name) DO UPDATE SET version = excluded.version`;
}
