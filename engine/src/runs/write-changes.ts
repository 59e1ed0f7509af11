import type { Changes, Instance, Value } from "@zonda/core/planner/rows";
import { isWatched } from "@zonda/core/wait";
import type { Transaction } from "@zonda/prisma/database";
import { writeAssetUpdates } from "./write-asset-updates.ts";

const VALUE_CHARS_PER_STATEMENT = 8_000_000;

/** Changes that do not fit must be written inside a transaction. */
export function fitsOneStatement(planned: readonly Changes[]): boolean {
  const size = planned.flatMap(({ values }) => values).reduce((sum, { data }) => sum + data.length, 0);
  return (
    size < VALUE_CHARS_PER_STATEMENT &&
    planned.every(({ forgotten, assetUpdates }) => forgotten.length + assetUpdates.length === 0)
  );
}

/** Locks the runs, and writes only if each is still at the revision that it was planned on. Says whether it wrote. */
export async function writeChanges(tx: Transaction, planned: readonly Changes[]): Promise<boolean> {
  const rows = (pick: (changes: Changes) => readonly object[]): string =>
    JSON.stringify(
      planned.flatMap((changes) => {
        const { key: runKey, revision, versionId } = changes.run;
        return pick(changes).map((row) => ({ ...row, runKey, revision, versionId }));
      }),
    );
  const keys = planned.map(({ run }) => run.key);
  const fits = fitsOneStatement(planned);

  const [result] = await tx.$queryRaw<{ current: boolean }[]>`
    WITH new AS (
      SELECT * FROM json_populate_recordset(null::"DagRun", ${JSON.stringify(planned.map(({ run }) => run))}::json)
    ), locked AS (
      SELECT key, revision FROM "DagRun" WHERE key = ANY(${keys}::uuid[]) ORDER BY key FOR NO KEY UPDATE
    ), guard AS (
      SELECT count(*) = ${keys.length}::int AS current
      FROM locked JOIN new ON new.key = locked.key AND new.revision = locked.revision + 1
    ), runs AS (
      UPDATE "DagRun" AS run SET
        ("versionId", state, revision, "startedAt", "endedAt", failure, verdict, "paramsChecked", "executionCount",
          "slasChecked", "slaMissed", "wakeAt", demand) =
        (new."versionId", new.state, new.revision, new."startedAt", new."endedAt", new.failure, new.verdict,
          new."paramsChecked", new."executionCount", new."slasChecked", new."slaMissed", new."wakeAt", new.demand),
        "changedIn" = CASE WHEN run.state = new.state AND run.revision > 0 THEN run."changedIn"
          ELSE pg_current_xact_id()::text::bigint END
      FROM new WHERE run.key = new.key AND run.key = ANY(${keys}::uuid[]) AND (SELECT current FROM guard)
    ), instances AS (
      INSERT INTO "TaskInstance"
      SELECT * FROM json_populate_recordset(null::"TaskInstance", ${rows(({ instances }) => instances.map(withWatches))}::json)
      WHERE (SELECT current FROM guard)
      ON CONFLICT ("runKey", "taskId", "mapIndex") DO UPDATE SET
        (position, revision, removed, state, attempt, failures, returned, "executionId", label, note, "startedAt",
          "endedAt", "dueAt", deadline, upstream, children, chosen, wait, watches, failure) =
        (excluded.position, excluded.revision, excluded.removed, excluded.state, excluded.attempt, excluded.failures,
          excluded.returned, excluded."executionId", excluded.label, excluded.note, excluded."startedAt",
          excluded."endedAt", excluded."dueAt", excluded.deadline, excluded.upstream, excluded.children,
          excluded.chosen, excluded.wait, excluded.watches, excluded.failure)
    ), attempts AS (
      INSERT INTO "Attempt"
      SELECT * FROM json_populate_recordset(null::"Attempt", ${rows(({ attempts }) => attempts)}::json)
      WHERE (SELECT current FROM guard)
      ON CONFLICT ("runKey", "taskId", "mapIndex", number) DO UPDATE SET
        (state, "endedAt", failure) = (excluded.state, excluded."endedAt", excluded.failure)
    ), executions AS (
      INSERT INTO "Execution"
      SELECT * FROM json_populate_recordset(null::"Execution", ${rows(({ executions }) => executions)}::json)
      WHERE (SELECT current FROM guard)
      ON CONFLICT (id) DO UPDATE SET
        (revision, worker, stopping) = (excluded.revision, excluded.worker, excluded.stopping)
    ), ended AS (
      DELETE FROM "Execution"
      WHERE id = ANY(${planned.flatMap(({ endedExecutions }) => endedExecutions)}::text[]) AND (SELECT current FROM guard)
    ), small_values AS (
      INSERT INTO "Value"
      SELECT * FROM json_populate_recordset(null::"Value", ${rows(({ values }) => (fits ? values : []))}::json)
      WHERE (SELECT current FROM guard)
      ON CONFLICT ("runKey", "taskId", "mapIndex", name) DO UPDATE SET data = excluded.data
    )
    SELECT current FROM guard`;
  if (!result?.current) return false;
  if (fits) return true;

  await writeAssetUpdates(tx, planned);
  await tx.$executeRaw`
    DELETE FROM "Value" AS value
    USING json_populate_recordset(null::"Value", ${rows(({ forgotten }) => forgotten)}::json) AS gone
    WHERE (value."runKey", value."taskId", value."mapIndex") = (gone."runKey", gone."taskId", gone."mapIndex")`;
  for (const values of inPortions(planned)) {
    await tx.$executeRaw`
      INSERT INTO "Value" SELECT * FROM json_populate_recordset(null::"Value", ${JSON.stringify(values)}::json)
      ON CONFLICT ("runKey", "taskId", "mapIndex", name) DO UPDATE SET data = excluded.data`;
  }
  return true;
}

function withWatches(instance: Instance): Instance & { watches?: string } {
  return isWatched(instance.wait) ? { ...instance, watches: instance.wait.dagId } : instance;
}

function* inPortions(planned: readonly Changes[]): Generator<(Value & { runKey: string })[]> {
  let portion: (Value & { runKey: string })[] = [];
  let size = 0;
  for (const { run, values } of planned) {
    for (const value of values) {
      portion.push({ ...value, runKey: run.key });
      size += value.data.length;
      if (size < VALUE_CHARS_PER_STATEMENT) continue;
      yield portion;
      [portion, size] = [[], 0];
    }
  }
  if (portion.length > 0) yield portion;
}
