import type { Wait } from "@zonda/core/dags";
import { Refusal } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { type RunQuery, type SeenDag, seenDag, seenInstances, type SeenRun, type TaskState } from "@zonda/core/runs";
import { Prisma } from "@zonda/prisma/database";
import { fromJson } from "../database/stored-json.ts";
import type { Engine } from "../engine.ts";
import { allOf } from "../reads/listing.ts";
import { DECIDING_RUN_FIRST, EVERY_RUN } from "../runs/every-run.ts";
import { readRunFacts } from "../runs/run-facts.ts";

const { sql } = Prisma;

type Row = Omit<SeenRun, "instances" | "params"> & { cleanedTasks: Record<string, TaskState> | null };

export async function readDag({ prisma, versions }: Engine, id: string): Promise<SeenDag | undefined> {
  const dag = await prisma.dag.findUnique({ where: { id } });
  if (!dag) return undefined;
  const { graph } = await versions.get(dag.versionId);
  return { ...seenDag(graph.manifest), file: dag.file, isPaused: dag.paused, nextRun: dag.nextDueAt };
}

/** With the secrets in the params that it gives. */
export async function readRuns(engine: Engine, query: RunQuery): Promise<{ runs: SeenRun[]; secrets: string[] }> {
  const rows = await findRuns(engine, query);
  const instances = query.tasks && rows.length > 0 ? await readInstances(engine, query, rows) : undefined;
  const [runs, secrets]: [SeenRun[], string[]] = [[], []];
  for (const { cleanedTasks, ...run } of rows) {
    const read = query.withParams && !cleanedTasks ? await readRunFacts(engine, run.key, false) : undefined;
    secrets.push(...(read?.secrets ?? []));
    runs.push({ ...run, params: read?.facts.params, instances: instances?.get(run.key) ?? [] });
  }
  return { runs, secrets };
}

async function findRuns({ prisma }: Engine, query: RunQuery): Promise<Row[]> {
  const { dagId, runIds, logicalDates, before, states, limit = LIMITS.watchedRuns + 1 } = query;
  const where = allOf(
    sql`"dagId" = ${dagId}`,
    runIds !== undefined && sql`"runId" = ANY(${runIds}::text[])`,
    logicalDates !== undefined &&
      sql`"logicalDate" = ANY(${logicalDates.map((date) => date.toISOString())}::timestamptz[])`,
    before !== undefined && sql`"logicalDate" < ${before}`,
  );
  const rows = await prisma.$queryRaw<Row[]>`
    SELECT run.key, run."runId", run.type::text, run.state::text, run."logicalDate", run."intervalStart", run."intervalEnd",
      run."startedAt", "cleanedTasks", stored."dueAt", stored."endedAt"
    FROM (
      SELECT ${runIds ? Prisma.empty : sql`DISTINCT ON ("logicalDate")`}
        key, "runId", type, state, "logicalDate", "intervalStart", "intervalEnd", "startedAt", "cleanedTasks"
      FROM ${EVERY_RUN} WHERE ${where} ORDER BY "logicalDate" DESC, ${DECIDING_RUN_FIRST}) AS run
    LEFT JOIN "DagRun" AS stored ON stored.key = run.key
    WHERE ${states ? sql`run.state::text = ANY(${states}::text[])` : sql`true`}
    ORDER BY run."logicalDate" DESC LIMIT ${limit}`;
  if (rows.length > LIMITS.watchedRuns) throw tooMany(`runs of "${dagId}"`, LIMITS.watchedRuns);
  return rows;
}

async function readInstances(
  { prisma, versions }: Engine,
  { dagId, tasks }: RunQuery,
  runs: readonly Row[],
): Promise<Map<string, SeenRun["instances"]>> {
  const taskIds = tasks === "all" ? undefined : tasks;
  const stored = await prisma.$queryRaw<(SeenRun["instances"][number] & { runKey: string; wait: Prisma.JsonValue })[]>`
    SELECT "runKey", "taskId", "mapIndex", state::text, attempt, "startedAt", "endedAt", wait - 'handle' AS wait
    FROM "TaskInstance" WHERE "runKey" = ANY(${runs.map(({ key }) => key)}::uuid[]) AND NOT removed
      AND ${taskIds ? sql`"taskId" = ANY(${taskIds}::text[])` : sql`true`}
    LIMIT ${LIMITS.watchedInstances + 1}`;
  if (stored.length > LIMITS.watchedInstances) throw tooMany(`task instances of "${dagId}"`, LIMITS.watchedInstances);
  const byRun = new Map(runs.map(({ key, cleanedTasks }) => [key, cleanedInstances(cleanedTasks, taskIds)]));
  for (const row of stored) byRun.get(row.runKey)?.push({ ...row, wait: fromJson<Wait | null>(row.wait) });
  const dag = await prisma.dag.findUnique({ where: { id: dagId }, select: { versionId: true } });
  const manifest = dag ? (await versions.get(dag.versionId)).graph.manifest : undefined;
  return new Map([...byRun].map(([key, instances]) => [key, seenInstances(manifest, instances)]));
}

function cleanedInstances(
  states: Row["cleanedTasks"],
  taskIds: readonly string[] | undefined,
): Parameters<typeof seenInstances>[1][number][] {
  return Object.entries(states ?? {}).flatMap(([name, state]) => {
    const cut = name.lastIndexOf(" ");
    const [taskId, mapIndex] = [name.slice(0, cut), Number(name.slice(cut + 1))];
    if (taskIds?.includes(taskId) === false) return [];
    return { taskId, mapIndex, state, attempt: 0, startedAt: null, endedAt: null, wait: null };
  });
}

function tooMany(what: string, limit: number): Refusal {
  return new Refusal("TOO_LARGE", `That asks about more than the limit of ${limit.toLocaleString("en-US")} ${what}.`);
}
