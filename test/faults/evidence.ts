import { decode } from "zonda/client";
import type { Cluster } from "./cluster.ts";
import { attemptOf, instanceOf, readLedger, runOf, type Start } from "./ledger.ts";
import type { Member } from "./member.ts";
import type { Users } from "./users.ts";

interface InstanceRow {
  dagId: string;
  runId: string;
  taskId: string;
  index: number;
  state: string;
  attempt: number;
}

interface AttemptRow extends InstanceRow {
  /** The id of a lease. A worker that was given up takes a new one, and a wait has none. */
  worker: string | null;
  startedAt: Date;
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

/** What users' code wrote, and what the database holds. */
export interface Evidence {
  /** Of bodies. */
  starts: Start[];
  /** The starts of notifiers. */
  notices: Start[];
  runs: Map<string, RunRow>;
  instances: Map<string, InstanceRow & { output: unknown }>;
  attempts: Map<string, AttemptRow>;
}

/** Some faults begun together, and the recovery from them. */
export interface Round {
  /** Those that hit something. */
  faults: string[];
  /** The workers whose attempts they may have cost. */
  harmed: Member[];
  beganAt: number;
  /** These count from the end of the last fault. Each is Infinity if it was not seen. */
  settledMs: number;
  flowingMs: number;
  /** What was last seen not to be flowing yet. */
  lastAwaited: string[];
  /** The longer of the two times. */
  recoveryMs: number;
}

/** All that a check may look at. */
export interface Trial extends Evidence {
  cluster: Cluster;
  users: Users;
  rounds: Round[];
  /** The ids of the tasks that have no retries. */
  withoutRetries: string[];
  withinMs: number;
  /** When the last round was over. Every tick due by then must have a run. */
  calmAt: number;
}

export async function gatherEvidence(cluster: Cluster): Promise<Evidence> {
  const ledger = await readLedger(cluster.ledger);
  const runs = await cluster.read<RunRow>(`
    SELECT run."dagId", "runId", state, "logicalDate", "startedAt", "endedAt", (manifest->>'description')::int AS code
    FROM "DagRun" run JOIN "DagVersion" version ON version.id = "versionId"`);
  const instances = await cluster.read<InstanceRow & { data: string | null }>(`
    SELECT "dagId", "runId", i."taskId", i."mapIndex" AS index, i.state, attempt, data
    FROM "TaskInstance" i JOIN "DagRun" ON key = i."runKey"
    LEFT JOIN "Value" v ON (v."runKey", v."taskId", v."mapIndex", name) = (key, i."taskId", i."mapIndex", 'output')`);
  const attempts = await cluster.read<AttemptRow>(`
    SELECT "dagId", "runId", "taskId", "mapIndex" AS index, a.state, number AS attempt, worker, a."startedAt",
      a."endedAt", a.failure
    FROM "Attempt" a JOIN "DagRun" ON key = "runKey"`);
  return {
    starts: ledger.filter(({ notifier }) => !notifier),
    notices: ledger.filter(({ notifier }) => notifier),
    runs: new Map(runs.map((run) => [runOf(run), run])),
    instances: new Map(instances.map((row) => [instanceOf(row), { ...row, output: row.data && decode(row.data) }])),
    attempts: new Map(attempts.map((row) => [attemptOf(row), row])),
  };
}
