import { type InstanceId, instanceName } from "@zonda/core/execution";
import { Refusal } from "@zonda/core/refusal";
import { isFinished } from "@zonda/core/states";
import { Prisma, type PrismaClient, type TaskInstance, type Transaction } from "@zonda/prisma/database";
import { isInt, isText, readCursor, writeCursor } from "../reads/cursor.ts";
import { type RunRow, readRun } from "../reads/runs.ts";
import type { Look } from "./follow.ts";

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
type Place = [revision: number, position: number, mapIndex: number, taskId: string];

const PAST_ALL = 2 ** 31 - 1;

function endOf(revision: number): Place {
  return [revision, PAST_ALL, 0, ""];
}

function placeOf(after: string | null | undefined): Place {
  if (after == null) return endOf(-1);
  return /^\d{1,9}$/.test(after) ? endOf(Number(after)) : readCursor<Place>(after, isInt, isInt, isInt, isText);
}

export function lookAtRun(
  prisma: PrismaClient,
  { key, revision }: RunRow,
  { after, stay, elements }: { after?: string | null; stay?: boolean | null; elements?: boolean | null },
): Look<RunUpdate> {
  let place = placeOf(after);
  if (place[0] > revision) throw new Refusal("INVALID", `That cursor is ahead of the run's revision, ${revision}.`);
  const wanted = elements === false ? Prisma.sql`"mapIndex" < 0` : Prisma.sql`true`;
  let told = new Map<string, string>();

  return async function* () {
    for (;;) {
      const { run, rows, running } = await prisma.$transaction((tx) => readChanges(tx, key, wanted, place), {
        isolationLevel: "RepeatableRead",
      });
      const instances = rows.slice(0, INSTANCES_PER_UPDATE);
      const last = rows.length > instances.length ? instances.at(-1) : undefined;
      if (last) {
        place = [last.revision, last.position, last.mapIndex, last.taskId];
        yield { cursor: writeCursor(place), run: null, instances, progress: [] };
        continue;
      }
      const progress = running.filter((now) => told.get(instanceName(now)) !== JSON.stringify(now));
      const isNews = run.revision > place[0] || place[1] !== PAST_ALL || progress.length > 0;
      told = new Map(running.map((now) => [instanceName(now), JSON.stringify(now)]));
      place = endOf(run.revision);
      if (isNews) yield { cursor: String(run.revision), run, instances, progress };
      return isFinished(run.state) && !stay ? "ended" : "open";
    }
  };
}

async function readChanges(
  tx: Transaction,
  key: string,
  wanted: Prisma.Sql,
  [revision, position, mapIndex, taskId]: Place,
): Promise<{ run: RunRow; rows: TaskInstance[]; running: LiveProgress[] }> {
  const run = await readRun(tx, key);
  const rows = await tx.$queryRaw<TaskInstance[]>`
    SELECT * FROM "TaskInstance"
    WHERE "runKey" = ${key}::uuid AND ${wanted}
      AND (revision, position, "mapIndex", "taskId") > (${revision}::int, ${position}::int, ${mapIndex}::int, ${taskId})
    ORDER BY revision, position, "mapIndex", "taskId" LIMIT ${INSTANCES_PER_UPDATE + 1}`;
  // Through the executions, of which a run has few, however many attempts it has had.
  const running = await tx.$queryRaw<LiveProgress[]>`
    SELECT DISTINCT "taskId", "mapIndex", attempt, (progress->>'done')::float8 AS done, (progress->>'total')::float8 AS total
    FROM "Execution" JOIN "Attempt" USING ("runKey", "taskId", "mapIndex")
    WHERE "runKey" = ${key}::uuid AND number = attempt AND "endedAt" IS NULL AND progress IS NOT NULL AND ${wanted}`;
  return { run, rows, running };
}
