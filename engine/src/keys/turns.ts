// Keys take turns. Each that has queued runs has a row of "KeyTurn", and goes to the back when it starts one. A key that
// is full stays where it is and is passed over. So the end of a run writes nothing here, and a start reads no backlog.
import { Prisma, type Transaction } from "@zonda/prisma/database";
import { topics } from "../bus/topics.ts";
import type { RunTransaction } from "../runs/writer/transaction.ts";
import { placesTakenIn, QUEUE_ORDER } from "./places.ts";

const KEYS_AT_ONCE = 50;

export interface KeyedDag {
  id: string;
  /** Null once a deploy has removed its `perKey`. */
  maxActiveRunsPerKey: number | null;
}

interface WaitingKey {
  perKey: string;
  /** Its first queued runs, as many as it has room for. */
  next: { key: string; dueAt: string }[];
}

/** Chooses up to `slots` queued runs that have a key, for the caller to start. The DAG must be locked. */
export async function takeTurns(runs: RunTransaction, dag: KeyedDag, slots: number): Promise<string[]> {
  const now = runs.now();
  await giveTurns(runs.tx, dag.id, now);
  if (slots === 0) return [];
  const keys = await readWaitingKeys(runs.tx, dag, slots, now);
  const mayBeMore = keys.length === KEYS_AT_ONCE;

  const turns = new Map<string, Date | null>();
  const due = keys.flatMap(({ perKey, next }) => {
    const early = next.findIndex(({ dueAt }) => new Date(dueAt) > now);
    const ready = early === -1 ? next : next.slice(0, early);
    if (ready.length === 0) turns.set(perKey, next[0] ? new Date(next[0].dueAt) : null);
    // No key starts a second run before each of those behind it has started a first.
    return ready.slice(0, mayBeMore ? 1 : slots).map(({ key }, round) => ({ key, perKey, round }));
  });
  const chosen = due.sort((a, b) => a.round - b.round).slice(0, slots);
  for (const { perKey } of chosen) turns.set(perKey, now);
  await writeTurns(runs.tx, dag.id, turns);
  if (mayBeMore && chosen.length < slots) runs.effects.toAnnounce.add(topics.queuedRuns);
  return chosen.map(({ key }) => key);
}

/** When the first quiet period among these DAGs ends, after `now`. */
export async function nextTurnAt(client: Transaction, dagIds: readonly string[], now: Date): Promise<Date | undefined> {
  const [next] = await client.$queryRaw<{ at: Date | null }[]>`
    SELECT min((SELECT min("turnAt") FROM "KeyTurn" WHERE "dagId" = dag.id AND "turnAt" > ${now})) AS at
    FROM unnest(${dagIds}::text[]) AS dag(id)`;
  return next?.at ?? undefined;
}

/** Numbers the runs that have been queued since the last time, new or cleared, and gives their keys a turn. */
async function giveTurns(tx: Transaction, dagId: string, now: Date): Promise<void> {
  await tx.$executeRaw`
    WITH unplaced AS MATERIALIZED (
      SELECT key, "perKey", "changedIn" FROM "DagRun"
      WHERE "dagId" = ${dagId} AND state = 'queued' AND "perKey" IS NOT NULL AND "placeInLine" IS NULL
      FOR NO KEY UPDATE SKIP LOCKED
    ), placed AS MATERIALIZED (
      SELECT key, row_number() OVER (PARTITION BY "perKey" ORDER BY "changedIn", key) + coalesce((
        SELECT max("placeInLine") FROM "DagRun" WHERE "dagId" = ${dagId} AND "perKey" = unplaced."perKey" AND state = 'queued'
      ), 0) AS place FROM unplaced
    ), queued AS (
      UPDATE "DagRun" AS run SET "placeInLine" = place
      FROM placed WHERE run.key = placed.key AND run.key = ANY(ARRAY(SELECT key FROM placed))
      RETURNING "dagId", "perKey", "dueAt")
    INSERT INTO "KeyTurn" AS turn ("dagId", "perKey", "turnAt")
    SELECT "dagId", "perKey", greatest(min("dueAt"), ${now}::timestamptz) FROM queued GROUP BY "dagId", "perKey"
    ON CONFLICT ("dagId", "perKey") DO UPDATE SET "turnAt" = excluded."turnAt" WHERE excluded."turnAt" < turn."turnAt"`;
}

function readWaitingKeys(
  tx: Transaction,
  { id, maxActiveRunsPerKey: limit }: KeyedDag,
  slots: number,
  now: Date,
): Promise<WaitingKey[]> {
  return tx.$queryRaw`
    WITH busy AS MATERIALIZED (SELECT "perKey", count(*) AS places FROM ${placesTakenIn(Prisma.sql`${id}`)} GROUP BY "perKey")
    SELECT turn."perKey", (
      SELECT coalesce(json_agg(json_build_object('key', key, 'dueAt', "dueAt") ORDER BY ${QUEUE_ORDER}), '[]') FROM (
        SELECT key, "dueAt", "placeInLine" FROM "DagRun" WHERE "dagId" = ${id} AND "perKey" = turn."perKey" AND state = 'queued'
        ORDER BY ${QUEUE_ORDER} LIMIT least(${slots}::int, ${limit}::int - coalesce(places, 0))) AS queued) AS next
    FROM (
      SELECT "perKey", "turnAt" FROM "KeyTurn" WHERE "dagId" = ${id} AND "turnAt" <= ${now}
        AND "perKey" NOT IN (SELECT "perKey" FROM busy WHERE places >= ${limit}::int)
      ORDER BY "turnAt", "perKey" LIMIT ${Prisma.raw(String(KEYS_AT_ONCE))}
    ) AS turn LEFT JOIN busy ON busy."perKey" = turn."perKey"
    ORDER BY "turnAt", turn."perKey"`;
}

/** Null is for a key that has nothing queued any more. */
async function writeTurns(tx: Transaction, dagId: string, turns: ReadonlyMap<string, Date | null>): Promise<void> {
  if (turns.size === 0) return;
  const idle = [...turns].flatMap(([perKey, turnAt]) => (turnAt ? [] : perKey));
  const moved = [...turns].flatMap(([perKey, turnAt]) => (turnAt ? { perKey, turnAt } : []));
  await tx.$executeRaw`
    WITH idle AS (DELETE FROM "KeyTurn" WHERE "dagId" = ${dagId} AND "perKey" = ANY(${idle}::text[]))
    INSERT INTO "KeyTurn" ("dagId", "perKey", "turnAt")
    SELECT ${dagId}, "perKey", "turnAt" FROM json_populate_recordset(null::"KeyTurn", ${JSON.stringify(moved)}::json)
    ON CONFLICT ("dagId", "perKey") DO UPDATE SET "turnAt" = excluded."turnAt"`;
}
