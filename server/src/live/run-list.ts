import { topics } from "@zonda/engine/bus/topics";
import type { Engine } from "@zonda/engine/engine";
import type { PrismaClient } from "@zonda/prisma/database";
import { isUuid, readCursor, writeCursor } from "../reads/cursor.ts";
import { RUN_COLUMNS, type RunFilter, type RunRow, runsWhere } from "../reads/runs.ts";
import { following } from "./follow.ts";
import { changedBetween, isAhead, isId, isMoment, type Moment, oldestNews, readMoment } from "./moment.ts";
import { BUSY_PAUSE_MS, type Step } from "./source.ts";

export const RUNS_PER_UPDATE = 200;

export interface RunListUpdate {
  cursor: string;
  snapshot: boolean;
  runs: RunRow[];
  left: string[];
}

/** The client has all that changed by `had`, and, of what changed from then to `until`, the runs up to this one. */
type Place = [had: Moment, until: Moment, changedIn: string, key: string];

const NO_KEY = "00000000-0000-0000-0000-000000000000";

function between(had: Moment, until: Moment): Place {
  return [had, until, oldestNews(had), NO_KEY];
}

const follow = following<Place | null, RunListUpdate>();

export function followRunList(
  engine: Engine,
  filter: RunFilter,
  { after, latest }: { after?: string | null; latest: number },
): AsyncIterable<RunListUpdate> {
  const { prisma } = engine;
  const matches = ({ state }: RunRow): boolean => filter.states?.includes(state) ?? true;

  async function snapshot(): Promise<Step<Place, RunListUpdate>> {
    const [moment, runs] = await readLatest(prisma, filter, latest);
    const place = between(moment, moment);
    return { update: { cursor: writeCursor(place), snapshot: true, runs, left: [] }, place, outlook: "open" };
  }

  async function stepFrom(start: Place | null, now: Moment): Promise<Step<Place, RunListUpdate>> {
    if (!start || isAhead(start[1], now)) return snapshot();
    const isBetweenPages = start[3] !== NO_KEY;
    const from = isBetweenPages ? start : between(start[1], now);
    const [had, until] = from;
    const rows = await readChanged(prisma, filter, from);
    const last = rows[RUNS_PER_UPDATE - 1];
    const place: Place = last ? [had, until, String(last.changedIn), last.key] : between(until, until);
    const left = rows.filter((run) => !matches(run)).map(({ key }) => key);
    const update = { cursor: writeCursor(place), snapshot: false, runs: rows.filter(matches), left };
    return { update: rows.length > 0 ? update : undefined, place, outlook: last || isBetweenPages ? "more" : "open" };
  }

  async function read(places: (Place | null)[]): Promise<Step<Place, RunListUpdate>[]> {
    const now = await readMoment(prisma);
    return Promise.all(places.map((place) => stepFrom(place, now)));
  }

  const name = JSON.stringify([filter, latest]);
  const start = after == null ? null : readCursor<Place>(after, isMoment, isMoment, isId, isUuid);
  return follow(engine, { name, topics: [topics.runs], busyPauseMs: BUSY_PAUSE_MS.changes, read }, start);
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
  return prisma.$queryRaw<RunRow[]>`
    SELECT ${RUN_COLUMNS} FROM "DagRun"
    WHERE ${changedBetween(had, until)} AND ("changedIn", key) > (${changedIn}::bigint, ${key}::uuid)
      AND ${runsWhere({ ...filter, states: null })}
    ORDER BY "changedIn", key LIMIT ${RUNS_PER_UPDATE}`;
}
