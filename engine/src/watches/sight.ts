import { encode } from "@zonda/core/codec";
import { type InstanceId, instanceName, UNMAPPED } from "@zonda/core/execution";
import type { Sight } from "@zonda/core/planner/events";
import type { Instance } from "@zonda/core/planner/rows";
import { isFinished, type TaskState } from "@zonda/core/states";
import type { WatchedWait } from "@zonda/core/wait";
import type { Engine } from "../engine.ts";
import { DECIDING_RUN_FIRST, EVERY_RUN } from "../retention/every-run.ts";
import { watchedDate } from "./target.ts";

export interface Watcher extends Pick<Instance, "taskId" | "mapIndex" | "attempt" | "note" | "dueAt"> {
  runKey: string;
  wait: WatchedWait;
  /** Of its own run. */
  logicalDate: Date;
}

/** Which run is meant: by id, or that of a date, or that of the last date before one. */
interface Target extends InstanceId {
  dagId: string;
  runId?: string;
  at?: Date;
  before?: Date;
  /** The DAG as it is now has no such task. */
  isUnknownTask?: boolean;
}

interface Seen {
  key: string | null;
  isCleaned: boolean;
  runId: string | null;
  runState: TaskState | null;
  taskState: TaskState | null;
}

type Store = Pick<Engine, "prisma" | "versions">;

/** Every instance that waits on another run. */
export function readWatchers({ prisma }: Store): Promise<Watcher[]> {
  return prisma.$queryRaw`
    SELECT "runKey", "taskId", "mapIndex", attempt, wait, note, "dueAt",
      (SELECT "logicalDate" FROM "DagRun" WHERE key = "runKey")
    FROM "TaskInstance" WHERE watches IS NOT NULL`;
}

/** What each watcher would see now. One query, however many there are. */
export async function look(engine: Store, watchers: readonly Watcher[]): Promise<Sight[]> {
  const targets = await targetsOf(engine, watchers);
  const seen = await see(engine, targets);
  return watchers.map((watcher, index) => judgeSight(watcher, seen[index] ?? NOTHING, targets[index]));
}

/** The keys of the runs that some instance is waiting on. */
export async function watchedRuns(engine: Store): Promise<string[]> {
  const watchers = await readWatchers(engine);
  const seen = await see(engine, await targetsOf(engine, watchers));
  return [...new Set(seen.flatMap(({ key }) => key ?? []))];
}

function see({ prisma }: Store, targets: readonly Target[]): Promise<Seen[]> {
  return prisma.$queryRaw`
    SELECT run.key, "cleanedTasks" IS NOT NULL AS "isCleaned", run."runId", run.state::text AS "runState", coalesce((
      SELECT state::text FROM "TaskInstance"
      WHERE "runKey" = run.key AND "taskId" = target."taskId" AND "mapIndex" = target."mapIndex" AND NOT removed
    ), "cleanedTasks" ->> (target."taskId" || ' ' || target."mapIndex")) AS "taskState"
    FROM ROWS FROM (
      json_to_recordset(${JSON.stringify(targets)}::json)
        AS ("dagId" text, "runId" text, at timestamptz, before timestamptz, "taskId" text, "mapIndex" int)
    ) WITH ORDINALITY AS target
    LEFT JOIN LATERAL (
      (SELECT key, "runId", state, "cleanedTasks" FROM ${EVERY_RUN} WHERE "dagId" = target."dagId" AND "runId" = target."runId")
      UNION ALL
      (SELECT key, "runId", state, "cleanedTasks" FROM ${EVERY_RUN} WHERE "dagId" = target."dagId" AND "logicalDate" = target.at
        ORDER BY ${DECIDING_RUN_FIRST} LIMIT 1)
      UNION ALL
      (SELECT key, "runId", state, "cleanedTasks" FROM ${EVERY_RUN} WHERE "dagId" = target."dagId" AND "logicalDate" < target.before
        ORDER BY "logicalDate" DESC, ${DECIDING_RUN_FIRST} LIMIT 1)
    ) AS run ON true
    ORDER BY ordinality`;
}

const NOTHING: Seen = { key: null, isCleaned: false, runId: null, runState: null, taskState: null };

async function targetsOf({ prisma, versions }: Store, watchers: readonly Watcher[]): Promise<Target[]> {
  const ids = new Set(watchers.flatMap(({ wait }) => (wait.type === "task" ? wait.dagId : [])));
  const dags = await prisma.dag.findMany({ where: { id: { in: [...ids] } }, select: { id: true, versionId: true } });
  const graphs = new Map(
    await Promise.all(dags.map(async ({ id, versionId }) => [id, (await versions.get(versionId)).graph] as const)),
  );
  return watchers.map(({ wait, logicalDate, taskId, mapIndex }): Target => {
    const { dagId } = wait;
    if (wait.type === "past") return { dagId, before: logicalDate, taskId, mapIndex };
    if (wait.type === "run") return { dagId, runId: wait.runId, taskId: "", mapIndex: UNMAPPED };
    const graph = graphs.get(dagId);
    const at = graph && watchedDate(graph.manifest, logicalDate, wait.offsetMs);
    const isUnknownTask = wait.taskId !== undefined && !graph?.nodes.has(wait.taskId);
    return { dagId, at, isUnknownTask, taskId: wait.taskId ?? "", mapIndex: UNMAPPED };
  });
}

function judgeSight(watcher: Watcher, { isCleaned, runId, runState, taskState }: Seen, target?: Target): Sight {
  const { wait } = watcher;
  const date = target?.at;
  const theRun = `the run "${runId}" of "${wait.dagId}"${isCleaned ? " (cleaned away)" : ""}`;
  if (wait.type === "past") {
    if (taskState === null || taskState === "success" || taskState === "skipped") return { type: "ready" };
    return {
      type: "unready",
      reason: `It depends on the past, and ${instanceName(watcher)} is ${taskState} in ${theRun}.`,
    };
  }
  if (wait.type === "run") {
    if (runState === null) return { type: "failed", reason: `The run "${wait.runId}" of "${wait.dagId}" was deleted.` };
    if (runState === "success") return { type: "ready", output: encode({ runId }, "The run's id") };
    return isFinished(runState)
      ? { type: "failed", reason: `It triggered ${theRun}, which ended as ${runState}.` }
      : { type: "unready", reason: `It waits for ${theRun}, which is ${runState}.` };
  }
  if (!date) return { type: "unready", reason: `It waits for the DAG "${wait.dagId}", which does not exist.` };
  if (runState === null) {
    if (target.isUnknownTask)
      return { type: "failed", reason: `The DAG "${wait.dagId}" has no task "${wait.taskId}".` };
    return { type: "unready", reason: `It waits for "${wait.dagId}" to have a run for ${date.toISOString()}.` };
  }
  const state = wait.taskId === undefined ? runState : taskState;
  if (state === null) return { type: "failed", reason: `There is no task "${wait.taskId}" in ${theRun}.` };
  if (wait.allowed.includes(state)) return { type: "ready" };
  const what = wait.taskId === undefined ? theRun : `"${wait.taskId}" in ${theRun}`;
  return {
    type: wait.failed.includes(state) ? "failed" : "unready",
    reason: `It waits for ${what}, which is ${state}.`,
  };
}
