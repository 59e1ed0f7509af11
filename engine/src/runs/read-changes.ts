import type { Execution, Instance, Run } from "@zonda/core/planner/rows";
import type { Transaction } from "@zonda/prisma/database";

export interface StoredChanges {
  run: Run;
  instances: Instance[];
  executions: Execution[];
  /** Ended executions leave no row, so they are told by their absence from this. */
  liveExecutions: Set<string>;
}

interface Row {
  run: Run;
  instances: Instance[];
  executions: Execution[];
  live: string[];
}

/** For each run, the rows that are newer than the given revision. One statement, so that they agree with each other. */
export async function readChanges(tx: Transaction, since: ReadonlyMap<string, number>): Promise<StoredChanges[]> {
  if (since.size === 0) return [];
  const rows = await tx.$queryRaw<Row[]>`
    SELECT
      (SELECT to_json(r) FROM (
        SELECT key, "dagId", "versionId", state, revision, "dueAt", "intervalEnd", "startedAt", "endedAt", failure,
          verdict, "paramsChecked", "executionCount", "slasChecked", "slaMissed", "wakeAt", demand
        FROM "DagRun" WHERE key = known.key) r) AS run,
      (SELECT coalesce(json_agg(i ORDER BY position, "mapIndex"), '[]') FROM "TaskInstance" i
        WHERE "runKey" = known.key AND revision > known.revision) AS instances,
      (SELECT coalesce(json_agg(e), '[]') FROM "Execution" e
        WHERE "runKey" = known.key AND revision > known.revision) AS executions,
      (SELECT coalesce(json_agg(id), '[]') FROM "Execution" WHERE "runKey" = known.key) AS live
    FROM unnest(${[...since.keys()]}::uuid[], ${[...since.values()]}::int[]) AS known(key, revision)`;
  return rows.map(({ run, instances, executions, live }) => ({
    run: withDates(run, ["dueAt", "intervalEnd", "startedAt", "endedAt", "wakeAt"]),
    instances: instances.map((instance) => withDates(instance, ["startedAt", "endedAt", "dueAt", "deadline"])),
    executions: executions.map((execution) => withDates(execution, ["queuedAt"])),
    liveExecutions: new Set(live),
  }));
}

/** JSON brings dates as text. */
function withDates<Key extends string, T extends Record<Key, Date | null>>(row: T, keys: readonly Key[]): T {
  const dates: Record<Key, Date | null> = row;
  for (const key of keys) dates[key] &&= new Date(dates[key]);
  return row;
}
