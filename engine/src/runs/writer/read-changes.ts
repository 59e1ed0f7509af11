import { Refusal } from "@zonda/core/errors";
import { type Execution, type Instance, type Run, RunSnapshot } from "@zonda/core/planner";
import type { Transaction } from "@zonda/prisma/database";
import type { Versions } from "../../dags/versions.ts";
import { EXECUTION_COLUMNS, INSTANCE_COLUMNS, RUN_COLUMNS } from "./columns.ts";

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

const READ = `
  SELECT
    (SELECT to_json(run) FROM (SELECT ${RUN_COLUMNS} FROM "DagRun" WHERE key = known.key) AS run) AS run,
    (SELECT coalesce(json_agg(instance ORDER BY position, "mapIndex"), '[]') FROM (
      SELECT ${INSTANCE_COLUMNS} FROM "TaskInstance"
      WHERE "runKey" = known.key AND revision >= 0 AND revision > known.revision) AS instance) AS instances,
    (SELECT coalesce(json_agg(execution), '[]') FROM (
      SELECT ${EXECUTION_COLUMNS} FROM "Execution"
      WHERE "runKey" = known.key AND revision > known.revision) AS execution) AS executions,
    (SELECT coalesce(json_agg(id), '[]') FROM "Execution" WHERE "runKey" = known.key) AS live
  FROM unnest($1::uuid[], $2::int[]) AS known(key, revision)`;

/** For each run, the rows that are newer than the given revision. One statement, so that they agree with each other. */
export async function readChanges(tx: Transaction, since: ReadonlyMap<string, number>): Promise<StoredChanges[]> {
  if (since.size === 0) return [];
  const rows = await tx.$queryRawUnsafe<Row[]>(READ, [...since.keys()], [...since.values()]);
  return rows.map(({ run, instances, executions, live }) => ({
    run: withDates(run, ["logicalDate", "dueAt", "intervalEnd", "startedAt", "endedAt", "wakeAt"]),
    instances: instances.map(toInstance),
    executions: executions.map((execution) => withDates(execution, ["queuedAt", "dueAt"])),
    liveExecutions: new Set(live),
  }));
}

/** A whole run, for looking at. It takes no lock. */
export async function readSnapshot(versions: Versions, client: Transaction, key: string): Promise<RunSnapshot> {
  const [stored] = await readChanges(client, new Map([[key, -1]]));
  if (!stored) throw new Refusal("NOT_FOUND", "A run was cleaned away just now. Nothing was changed.");
  const snapshot = new RunSnapshot((await versions.get(stored.run.versionId, client)).graph, stored.run);
  snapshot.apply({ ...stored, endedExecutions: [] });
  return snapshot;
}

/** From INSTANCE_COLUMNS, read as JSON. */
export function toInstance(row: Instance): Instance {
  return withDates(row, ["startedAt", "endedAt", "dueAt", "deadline"]);
}

/** JSON brings dates as text. */
function withDates<Key extends string, T extends Partial<Record<Key, Date | null>>>(row: T, keys: readonly Key[]): T {
  const dates: Partial<Record<Key, Date | null>> = row;
  for (const key of keys) dates[key] &&= new Date(dates[key]);
  return row;
}
