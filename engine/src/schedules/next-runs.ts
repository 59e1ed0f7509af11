import { LIMITS } from "@zonda/core/limits";
import { refuseBadCount, runsAhead, type ScheduledRun, takeRuns } from "@zonda/core/timetable";
import type { Engine } from "../engine.ts";
import { findDag } from "../runs/lookup.ts";
import { alreadyRun } from "./already-run.ts";
import { liveCursor } from "./stored-cursor.ts";

/** The runs that the scheduler will make next, due or not. For a paused DAG, those that unpausing it now would bring. */
export async function nextRuns(engine: Engine, dagId: string, count: number): Promise<ScheduledRun[]> {
  refuseBadCount(count);
  const now = engine.now();
  const dag = await findDag(engine.prisma, dagId);
  const cursor = liveCursor(dag, now);
  if (!cursor || dag.removedAt) return [];

  const runs = runsAhead(cursor, now);
  const next: ScheduledRun[] = [];
  // A backfill may have run a long stretch of them.
  for (let size = count; next.length < count; size = Math.min(size * 2, LIMITS.upcomingRuns)) {
    const ahead = takeRuns(runs, size);
    if (ahead.length === 0) break;
    const done = await alreadyRun(engine.prisma, [{ dagId, cursor, ahead }]);
    next.push(...ahead.filter((run) => !done.has(run)));
  }
  return next.slice(0, count);
}
