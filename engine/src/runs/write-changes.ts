import type { Changes, Value } from "@zonda/core/planner/rows";
import type { Transaction } from "@zonda/prisma/database";

const VALUE_CHARS_PER_STATEMENT = 8_000_000;

/** One statement for any number of runs, and more only if they have values to store. */
export async function writeChanges(tx: Transaction, planned: readonly Changes[]): Promise<void> {
  const rows = (pick: (changes: Changes) => readonly object[]): string =>
    JSON.stringify(
      planned.flatMap((changes) => {
        const { key: runKey, revision, versionId } = changes.run;
        return pick(changes).map((row) => ({ ...row, runKey, revision, versionId }));
      }),
    );

  await tx.$executeRaw`
    WITH runs AS (
      UPDATE "DagRun" AS run SET
        ("versionId", state, revision, "startedAt", "endedAt", failure, verdict, "paramsChecked", "executionCount",
          "slasChecked", "slaMissed", "wakeAt", demand) =
        (new."versionId", new.state, new.revision, new."startedAt", new."endedAt", new.failure, new.verdict,
          new."paramsChecked", new."executionCount", new."slasChecked", new."slaMissed", new."wakeAt", new.demand),
        "changedIn" = CASE WHEN run.state = new.state AND run.revision > 0 THEN run."changedIn"
          ELSE pg_current_xact_id()::text::bigint END
      FROM json_populate_recordset(null::"DagRun", ${JSON.stringify(planned.map(({ run }) => run))}::json) AS new
      WHERE run.key = new.key AND run.key = ANY(${planned.map(({ run }) => run.key)}::uuid[])
    ), instances AS (
      INSERT INTO "TaskInstance"
      SELECT * FROM json_populate_recordset(null::"TaskInstance", ${rows(({ instances }) => instances)}::json)
      ON CONFLICT ("runKey", "taskId", "mapIndex") DO UPDATE SET
        (position, revision, removed, state, attempt, failures, returned, "executionId", label, note, "startedAt",
          "endedAt", "dueAt", deadline, upstream, children, chosen, wait, failure) =
        (excluded.position, excluded.revision, excluded.removed, excluded.state, excluded.attempt, excluded.failures,
          excluded.returned, excluded."executionId", excluded.label, excluded.note, excluded."startedAt",
          excluded."endedAt", excluded."dueAt", excluded.deadline, excluded.upstream, excluded.children,
          excluded.chosen, excluded.wait, excluded.failure)
    ), attempts AS (
      INSERT INTO "Attempt"
      SELECT * FROM json_populate_recordset(null::"Attempt", ${rows(({ attempts }) => attempts)}::json)
      ON CONFLICT ("runKey", "taskId", "mapIndex", number) DO UPDATE SET
        (state, "endedAt", failure) = (excluded.state, excluded."endedAt", excluded.failure)
    ), executions AS (
      INSERT INTO "Execution"
      SELECT * FROM json_populate_recordset(null::"Execution", ${rows(({ executions }) => executions)}::json)
      ON CONFLICT (id) DO UPDATE SET
        (revision, worker, stopping) = (excluded.revision, excluded.worker, excluded.stopping)
    )
    DELETE FROM "Execution" WHERE id = ANY(${planned.flatMap(({ endedExecutions }) => endedExecutions)}::text[])`;

  if (planned.some(({ forgotten }) => forgotten.length > 0)) {
    await tx.$executeRaw`
      DELETE FROM "Value" AS value
      USING json_populate_recordset(null::"Value", ${rows(({ forgotten }) => forgotten)}::json) AS gone
      WHERE (value."runKey", value."taskId", value."mapIndex") = (gone."runKey", gone."taskId", gone."mapIndex")`;
  }
  for (const values of inPortions(planned)) {
    await tx.$executeRaw`
      INSERT INTO "Value" SELECT * FROM json_populate_recordset(null::"Value", ${JSON.stringify(values)}::json)
      ON CONFLICT ("runKey", "taskId", "mapIndex", name) DO UPDATE SET data = excluded.data`;
  }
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
