import type { Execution, Instance, Run } from "@zonda/core/planner/rows";
import { RunSnapshot } from "@zonda/core/planner/snapshot";
import { Refusal } from "@zonda/core/errors/refusal";
import type { Transaction } from "@zonda/prisma/database";
import type { Versions } from "../../dags/versions.ts";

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
        SELECT key, "dagId", "runId", "versionId", state, revision, "dueAt", "intervalEnd", "startedAt", "endedAt", failure,
          verdict, "paramsChecked", "executionCount", "slasChecked", "slaMissed", "wakeAt", demand
        FROM "DagRun" WHERE key = known.key) r) AS run,
      (SELECT coalesce(json_agg(i ORDER BY position, "mapIndex"), '[]') FROM "TaskInstance" i
        WHERE "runKey" = known.key AND revision >= 0 AND revision > known.revision) AS instances,
      (SELECT coalesce(json_agg(e), '[]') FROM "Execution" e
        WHERE "runKey" = known.key AND revision > known.revision) AS executions,
      (SELECT coalesce(json_agg(id), '[]') FROM "Execution" WHERE "runKey" = known.key) AS live
    FROM unnest(${[...since.keys()]}::uuid[], ${[...since.values()]}::int[]) AS known(key, revision)`;
  return rows.map(({ run, instances, executions, live }) => ({
    run: withDates(run, ["dueAt", "intervalEnd", "startedAt", "endedAt", "wakeAt"]),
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

/** From a row that was read with `to_json`. `watches` is the store's own, and is worked out again at each write. */
export function toInstance({ watches: _, ...row }: Instance & { watches?: string }): Instance {
  return withDates(row, ["startedAt", "endedAt", "dueAt", "deadline"]);
}

/** JSON brings dates as text. */
function withDates<Key extends string, T extends Partial<Record<Key, Date | null>>>(row: T, keys: readonly Key[]): T {
  const dates: Partial<Record<Key, Date | null>> = row;
  for (const key of keys) dates[key] &&= new Date(dates[key]);
  return row;
}
