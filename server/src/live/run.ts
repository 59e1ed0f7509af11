import type { InstanceId } from "@zonda/core/runs/execution";
import { Refusal } from "@zonda/core/errors/refusal";
import { isFinished } from "@zonda/core/runs/states";
import { topics } from "@zonda/engine/bus/topics";
import type { Engine } from "@zonda/engine/engine";
import { Prisma, type TaskInstance, type Transaction } from "@zonda/prisma/database";
import { isInt, isText, readCursor, writeCursor } from "../reads/cursor.ts";
import { firstRows } from "../reads/listing.ts";
import { type RunRow, readRun } from "../reads/runs.ts";
import { following } from "./follow.ts";
import { BUSY_PAUSE_MS, type Step } from "./source.ts";

export const INSTANCES_PER_UPDATE = 500;

export interface LiveProgress extends InstanceId {
  attempt: number;
  done: number;
  total: number;
}

export interface RunUpdate {
  cursor: string;
  /** Null until the client has every instance that goes with it. */
  run: RunRow | null;
  /** Tombstones too. */
  instances: TaskInstance[];
  progress: LiveProgress[];
}

/** The last instance that the client has. One that changes moves to the end of this order, so none is passed over. */
type Mark = [revision: number, position: number, mapIndex: number, taskId: string];

interface Place {
  mark: Mark;
  progress: LiveProgress[];
}

const PAST_ALL = 2 ** 31 - 1;

function endOf(revision: number): Mark {
  return [revision, PAST_ALL, 0, ""];
}

function markOf(after: string | null | undefined): Mark {
  if (after == null) return endOf(-1);
  return /^\d{1,9}$/.test(after) ? endOf(Number(after)) : readCursor<Mark>(after, isInt, isInt, isInt, isText);
}

const follow = following<Place, RunUpdate>();

export function followRun(
  engine: Engine,
  { key, revision }: RunRow,
  { after, stay, elements }: { after?: string | null; stay?: boolean | null; elements?: boolean | null },
): AsyncIterable<RunUpdate> {
  const mark = markOf(after);
  if (mark[0] > revision) throw new Refusal("INVALID", `That cursor is ahead of the run's revision, ${revision}.`);
  const wanted = elements === false ? Prisma.sql`"mapIndex" < 0` : Prisma.sql`true`;

  async function readSteps(tx: Transaction, places: Place[]): Promise<Step<Place, RunUpdate>[]> {
    const run = await readRun(tx, key);
    const now = { mark: endOf(run.revision), progress: await readProgress(tx, key, wanted) };
    const steps: Step<Place, RunUpdate>[] = [];
    for (const had of places) {
      const isBehind = run.revision > had.mark[0] || had.mark[1] !== PAST_ALL;
      const rows = isBehind ? await readInstances(tx, key, wanted, had.mark) : [];
      const told = new Set(had.progress.map((each) => JSON.stringify(each)));
      const progress = now.progress.filter((each) => !told.has(JSON.stringify(each)));
      const update = { cursor: String(run.revision), run, instances: rows, progress };
      steps.push(
        fullPage(had, rows) ?? {
          update: isBehind || progress.length > 0 ? update : undefined,
          place: now,
          outlook: isFinished(run.state) && !stay ? "ended" : "open",
        },
      );
    }
    return steps;
  }

  const source = {
    name: JSON.stringify([key, stay === true, elements === false]),
    topics: [topics.run(key), topics.progress(key)],
    busyPauseMs: BUSY_PAUSE_MS.changes,
    read: (places: Place[]) =>
      engine.prisma.$transaction((tx) => readSteps(tx, places), { isolationLevel: "RepeatableRead" }),
  };
  return follow(engine, source, { mark, progress: [] });
}

/** Absent if the rows fit one update. */
function fullPage(had: Place, rows: TaskInstance[]): Step<Place, RunUpdate> | undefined {
  const instances = rows.slice(0, INSTANCES_PER_UPDATE);
  const last = rows.length > instances.length ? instances.at(-1) : undefined;
  if (!last) return undefined;
  const mark: Mark = [last.revision, last.position, last.mapIndex, last.taskId];
  const update = { cursor: writeCursor(mark), run: null, instances, progress: [] };
  return { update, place: { ...had, mark }, outlook: "more" };
}

function readInstances(
  tx: Transaction,
  key: string,
  wanted: Prisma.Sql,
  [revision, position, mapIndex, taskId]: Mark,
): Promise<TaskInstance[]> {
  return tx.$queryRaw<TaskInstance[]>`
    SELECT * FROM "TaskInstance"
    WHERE "runKey" = ${key}::uuid AND revision >= 0 AND ${wanted}
      AND (revision, position, "mapIndex", "taskId") > (${revision}::int, ${position}::int, ${mapIndex}::int, ${taskId})
    ORDER BY revision, position, "mapIndex", "taskId" ${firstRows(INSTANCES_PER_UPDATE + 1)}`;
}

/** Through the executions, of which a run has few. The limit keeps the join from being planned as a scan of all attempts. */
function readProgress(tx: Transaction, key: string, wanted: Prisma.Sql): Promise<LiveProgress[]> {
  return tx.$queryRaw<LiveProgress[]>`
    SELECT DISTINCT "taskId", "mapIndex", attempt, (progress->>'done')::float8 AS done, (progress->>'total')::float8 AS total
    FROM "Execution" AS execution, LATERAL (
      SELECT progress, "endedAt" FROM "Attempt"
      WHERE ("runKey", "taskId", "mapIndex", number) =
        (execution."runKey", execution."taskId", execution."mapIndex", execution.attempt)
      LIMIT 1
    ) AS own
    WHERE "runKey" = ${key}::uuid AND worker IS NOT NULL AND "endedAt" IS NULL AND progress IS NOT NULL AND ${wanted}`;
}
