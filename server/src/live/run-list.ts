import { Prisma, type PrismaClient, type Transaction } from "@zonda/prisma/database";
import { isUuid, readCursor, writeCursor } from "../reads/cursor.ts";
import { RUN_COLUMNS, type RunFilter, type RunRow, runsWhere } from "../reads/runs.ts";
import type { Look } from "./follow.ts";

const { sql } = Prisma;

export const RUNS_PER_UPDATE = 200;

export interface RunListUpdate {
  cursor: string;
  snapshot: boolean;
  runs: RunRow[];
  left: string[];
}

/**
 * Which transactions had ended at some moment, from pg_current_snapshot(): those below the first id, less the others.
 * Transactions do not commit in the order of their ids, so one number would either miss runs or repeat them.
 */
type Moment = [next: string, ...open: string[]];

/** The client has all that changed by `had`, and, of what changed from then to `until`, the runs up to this one. */
type Place = [had: Moment, until: Moment, changedIn: string, key: string];

const NO_KEY = "00000000-0000-0000-0000-000000000000";

const isId = (value: unknown): value is string => typeof value === "string" && /^\d{1,18}$/.test(value);
const isMoment = (value: unknown): value is Moment => Array.isArray(value) && value.length > 0 && value.every(isId);

/** Starts at the oldest transaction that can be news, so that the index is not read from its beginning. */
function between(had: Moment, until: Moment): Place {
  return [had, until, had.reduce((a, b) => (BigInt(a) < BigInt(b) ? a : b)), NO_KEY];
}

export function lookAtRunList(
  prisma: PrismaClient,
  filter: RunFilter,
  { after, latest }: { after?: string | null; latest: number },
): Look<RunListUpdate> {
  let place = after == null ? undefined : readCursor<Place>(after, isMoment, isMoment, isId, isUuid);
  const matches = ({ state }: RunRow): boolean => filter.states?.includes(state) ?? true;

  async function* changesUntil(start: Place): AsyncGenerator<RunListUpdate> {
    const [had, until] = start;
    for (let from: Place | undefined = start; from; ) {
      const rows = await readChanged(prisma, filter, from);
      const last: RunRow | undefined = rows[RUNS_PER_UPDATE - 1];
      from = last && [had, until, String(last.changedIn), last.key];
      place = from ?? between(until, until);
      const left = rows.filter((run) => !matches(run)).map(({ key }) => key);
      if (rows.length > 0) yield { cursor: writeCursor(place), snapshot: false, runs: rows.filter(matches), left };
    }
  }

  return async function* () {
    const now = await readMoment(prisma);
    // A cursor from the future is from another database, or from before this one was restored.
    if (!place || BigInt(place[1][0]) > BigInt(now[0])) {
      const [moment, runs] = await readLatest(prisma, filter, latest);
      place = between(moment, moment);
      yield { cursor: writeCursor(place), snapshot: true, runs, left: [] };
      return "open";
    }
    const [, until, , key] = place;
    if (key !== NO_KEY) yield* changesUntil(place);
    yield* changesUntil(between(until, now));
    return "open";
  };
}

async function readMoment(client: Transaction): Promise<Moment> {
  const [row] = await client.$queryRaw<{ next: string; open: string[] }[]>`
    SELECT pg_snapshot_xmax(now)::text AS next, array(SELECT pg_snapshot_xip(now)::text) AS open
    FROM pg_current_snapshot() AS now`;
  return [row?.next ?? "0", ...(row?.open ?? [])];
}

function readLatest(prisma: PrismaClient, filter: RunFilter, count: number): Promise<[Moment, RunRow[]]> {
  return prisma.$transaction(
    async (tx) => [
      await readMoment(tx),
      await tx.$queryRaw<RunRow[]>`
        SELECT ${RUN_COLUMNS} FROM "DagRun" WHERE ${runsWhere(filter)} ORDER BY key DESC LIMIT ${count}`,
    ],
    { isolationLevel: "RepeatableRead" },
  );
}

/** In any state, since the client must also hear of the runs that have left its filter. */
function readChanged(prisma: PrismaClient, filter: RunFilter, [had, until, changedIn, key]: Place): Promise<RunRow[]> {
  const since = ([next, ...open]: Moment): Prisma.Sql =>
    sql`("changedIn" >= ${next}::bigint OR "changedIn" = ANY(${open}::bigint[]))`;
  return prisma.$queryRaw<RunRow[]>`
    SELECT ${RUN_COLUMNS} FROM "DagRun"
    WHERE ${since(had)} AND NOT ${since(until)} AND ("changedIn", key) > (${changedIn}::bigint, ${key}::uuid)
      AND ${runsWhere({ ...filter, states: null })}
    ORDER BY "changedIn", key LIMIT ${RUNS_PER_UPDATE}`;
}
