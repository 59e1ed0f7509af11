import { topics } from "../bus/topics.ts";
import { lockDags } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import { findDag } from "../runs/lookup.ts";
import type { RunTransaction } from "../runs/writer/transaction.ts";
import { liveCursor, scheduleColumns } from "./stored-cursor.ts";

/** Switches a DAG's schedule off or on. Runs that are already made go on, and so do triggers and backfills. */
export async function setPaused(engine: Engine, dagId: string, paused: boolean): Promise<void> {
  const { id } = await findDag(engine.prisma, dagId);
  await engine.runs.transact(async (runs) => {
    await lockDags(runs.tx, [id]);
    await switchSchedule(runs, id, paused);
  });
}

/** The DAG must be locked. `pausedReason` is for a pause that no person asked for. */
export async function switchSchedule(
  runs: RunTransaction,
  id: string,
  paused: boolean,
  pausedReason: string | null = null,
): Promise<void> {
  const dag = await findDag(runs.tx, id);
  if (dag.paused === paused) return;
  const now = runs.now();
  const cursor = liveCursor(dag, now);
  const columns = cursor && scheduleColumns(cursor, !paused && !dag.removedAt, now);
  const data = { paused, pausedReason, failuresCountFrom: dag.failuresCountFrom && now, ...columns };
  await runs.tx.dag.update({ where: { id }, data, select: { id: true } });
  runs.effects.toAnnounce.add(topics.dags);
}
