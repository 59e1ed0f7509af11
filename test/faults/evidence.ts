import { decode } from "zonda/client";
import type { Cluster } from "./cluster.ts";
import { attemptOf, instanceOf, readLedger, type Start } from "./ledger.ts";

interface InstanceRow {
  dagId: string;
  runId: string;
  taskId: string;
  index: number;
  state: string;
  attempt: number;
}

interface AttemptRow extends InstanceRow {
  /** A wait has none. */
  worker: string | null;
  endedAt: Date | null;
  failure: { name: string; message: string } | null;
}

interface RunRow {
  dagId: string;
  runId: string;
  state: string;
  logicalDate: Date;
  startedAt: Date | null;
  endedAt: Date | null;
  code: number;
}

/** What the tasks wrote, and what the database holds. */
export interface Evidence {
  starts: Start[];
  runs: Map<string, RunRow>;
  instances: Map<string, InstanceRow & { output: unknown }>;
  attempts: Map<string, AttemptRow>;
}

export async function gatherEvidence(cluster: Cluster): Promise<Evidence> {
  const starts = await readLedger(cluster.ledger);
  const runs = await cluster.read<RunRow>(`
    SELECT run."dagId", "runId", state, "logicalDate", "startedAt", "endedAt", (manifest->>'description')::int AS code
    FROM "DagRun" run JOIN "DagVersion" version ON version.id = "versionId"`);
  const instances = await cluster.read<InstanceRow & { data: string | null }>(`
    SELECT "dagId", "runId", i."taskId", i."mapIndex" AS index, i.state, attempt, data
    FROM "TaskInstance" i JOIN "DagRun" ON key = i."runKey"
    LEFT JOIN "Value" v ON (v."runKey", v."taskId", v."mapIndex", name) = (key, i."taskId", i."mapIndex", 'output')`);
  const attempts = await cluster.read<AttemptRow>(`
    SELECT "dagId", "runId", "taskId", "mapIndex" AS index, a.state, number AS attempt, worker, a."endedAt", a.failure
    FROM "Attempt" a JOIN "DagRun" ON key = "runKey"`);
  return {
    starts,
    runs: new Map(runs.map((run) => [`${run.dagId}/${run.runId}`, run])),
    instances: new Map(instances.map((row) => [instanceOf(row), { ...row, output: row.data && decode(row.data) }])),
    attempts: new Map(attempts.map((row) => [attemptOf(row), row])),
  };
}
