import type { Prisma, PrismaClient } from "@zonda/prisma/database";
import { authorize, type Session, visibleRows } from "../../access/session.ts";
import { topics } from "../../bus/topics.ts";
import { sharedFeeds } from "../../live/follow.ts";
import { BUSY_PAUSE_MS, type Step } from "../../live/source.ts";
import { isUuid, readCursor, writeCursor } from "../../reads/cursor.ts";
import { allOf, columnList, pageSize } from "../../reads/listing.ts";
import { RUN_ROW_COLUMNS, type RunFilter, type RunRow, runsWhere } from "../reads.ts";
import {
  changedBetween,
  isAhead,
  isTransactionId,
  isCommitPoint,
  type CommitPoint,
  oldestUnseen,
  readCommitPoint,
} from "./commit-point.ts";

export const RUNS_PER_UPDATE = 200;

export interface RunListUpdate {
  cursor: string;
  snapshot: boolean;
  runs: RunRow[];
  left: string[];
}

/** The runs whose changes a subscriber hears of. In any state, since a run that leaves the filter is a change too. */
export function followedRuns(session: Session, filter: RunFilter): Prisma.Sql {
  return allOf(visibleRows(session, "DagRun"), runsWhere({ ...filter, states: null }));
}

/** The client has all that changed by `had`, and, of what changed from then to `until`, the runs up to this one. */
type Place = [had: CommitPoint, until: CommitPoint, changedIn: string, key: string];

const NO_KEY = "00000000-0000-0000-0000-000000000000";

function between(had: CommitPoint, until: CommitPoint): Place {
  return [had, until, oldestUnseen(had), NO_KEY];
}

const follow = sharedFeeds<Place | null, RunListUpdate>();

export function followRunList(
  session: Session,
  request: { filter?: RunFilter | null; after?: string | null; latest?: number | null },
): AsyncIterable<RunListUpdate> {
  const { prisma } = authorize(session, "read");
  const [filter, after, latest] = [request.filter ?? {}, request.after, pageSize({ first: request.latest })];
  const followed = followedRuns(session, filter);
  const matches = ({ state }: RunRow): boolean => filter.states?.includes(state) ?? true;

  async function snapshot(): Promise<Step<Place, RunListUpdate>> {
    const [point, runs] = await readLatest(prisma, allOf(followed, runsWhere({ states: filter.states })), latest);
    const place = between(point, point);
    return { update: { cursor: writeCursor(place), snapshot: true, runs, left: [] }, place, status: "open" };
  }

  async function stepFrom(start: Place | null, now: CommitPoint): Promise<Step<Place, RunListUpdate>> {
    if (!start || isAhead(start[1], now)) return snapshot();
    const isBetweenPages = start[3] !== NO_KEY;
    const from = isBetweenPages ? start : between(start[1], now);
    const [had, until] = from;
    const rows = await readChanged(prisma, followed, from);
    const last = rows[RUNS_PER_UPDATE - 1];
    const place: Place = last ? [had, until, String(last.changedIn), last.key] : between(until, until);
    const left = rows.filter((run) => !matches(run)).map(({ key }) => key);
    const update = { cursor: writeCursor(place), snapshot: false, runs: rows.filter(matches), left };
    return { update: rows.length > 0 ? update : undefined, place, status: last || isBetweenPages ? "more" : "open" };
  }

  async function read(places: (Place | null)[]): Promise<Step<Place, RunListUpdate>[]> {
    const now = await readCommitPoint(prisma);
    return Promise.all(places.map((place) => stepFrom(place, now)));
  }

  const name = JSON.stringify([filter, latest]);
  const start = after == null ? null : readCursor<Place>(after, isCommitPoint, isCommitPoint, isTransactionId, isUuid);
  return follow(session, { name, topics: [topics.runs], busyPauseMs: BUSY_PAUSE_MS.changes, read }, start);
}

function readLatest(prisma: PrismaClient, wanted: Prisma.Sql, count: number): Promise<[CommitPoint, RunRow[]]> {
  return prisma.$transaction(
    async (tx) => [
      await readCommitPoint(tx),
      await tx.$queryRaw<RunRow[]>`
        SELECT ${columnList(RUN_ROW_COLUMNS)} FROM "DagRun"
        WHERE ${wanted} ORDER BY key DESC LIMIT ${count}`,
    ],
    { isolationLevel: "RepeatableRead" },
  );
}

function readChanged(
  prisma: PrismaClient,
  followed: Prisma.Sql,
  [had, until, changedIn, key]: Place,
): Promise<RunRow[]> {
  return prisma.$queryRaw<RunRow[]>`
    SELECT ${columnList(RUN_ROW_COLUMNS)} FROM "DagRun"
    WHERE ${changedBetween(had, until)} AND ("changedIn", key) > (${changedIn}::bigint, ${key}::uuid) AND ${followed}
    ORDER BY "changedIn", key LIMIT ${RUNS_PER_UPDATE}`;
}

export async function hasRunChanged(
  prisma: PrismaClient,
  followed: Prisma.Sql,
  had: CommitPoint,
  now: CommitPoint,
): Promise<boolean> {
  if (isAhead(had, now)) return true;
  const rows = await prisma.$queryRaw<unknown[]>`
    SELECT key FROM "DagRun"
    WHERE "changedIn" >= ${oldestUnseen(had)}::bigint AND ${changedBetween(had, now)} AND ${followed}
    ORDER BY "changedIn" LIMIT 1`;
  return rows.length > 0;
}
