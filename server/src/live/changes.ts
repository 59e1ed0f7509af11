import { topics } from "@zonda/engine/bus/topics";
import type { Engine } from "@zonda/engine/engine";
import { Prisma, type PrismaClient } from "@zonda/prisma/database";
import { PENDING } from "../reads/approvals.ts";
import { isText, readCursor, writeCursor } from "../reads/cursor.ts";
import { type RunFilter, runsWhere } from "../reads/runs.ts";
import { WORKER_ROWS } from "../reads/workers.ts";
import { following } from "./follow.ts";
import { changedBetween, isAhead, isMoment, type Moment, oldestNews, readMoment } from "./moment.ts";
import { BUSY_PAUSE_MS, type Step } from "./source.ts";

const { sql } = Prisma;

export const SUBJECTS = [
  "dags",
  "pools",
  "backfills",
  "approvals",
  "assets",
  "variables",
  "connections",
  "workers",
  "audit",
] as const;
export type Subject = (typeof SUBJECTS)[number];

export interface Changes {
  cursor: string;
  changed: Subject[];
}

/**
 * A call that starts and ends between two reads leaves the counts as they were, though a page may have seen it. These
 * lines do not come back: it raises the revision of its run, and a run that ends raises the latest "changedIn".
 */
const PROGRESS = sql`SELECT max("changedIn")::text FROM "DagRun"
  UNION ALL SELECT (key, revision)::text FROM "DagRun" WHERE state = 'running'
  UNION ALL SELECT id FROM "Execution"`;

/** For each subject, when to look, and a query whose lines of text differ whenever the subject does. */
const SOURCES: Record<Subject, { topics: string[]; lines: Prisma.Sql }> = {
  dags: {
    topics: [topics.dags],
    lines: sql`SELECT dag::text FROM "Dag" AS dag UNION ALL SELECT (source, file, failure)::text FROM "LoadError"`,
  },
  pools: {
    topics: [topics.admission],
    lines: sql`SELECT pool::text FROM "Pool" AS pool
      UNION ALL SELECT (pool, sum(slots))::text FROM "Execution" WHERE pool IS NOT NULL GROUP BY pool
      UNION ALL ${PROGRESS}`,
  },
  // Runs count for a backfill that has ended too, since repairing them changes its state.
  backfills: {
    topics: [topics.backfills, topics.runs],
    lines: sql`SELECT (id, "endedAt", "cancelledBy", CASE WHEN "endedAt" IS NULL THEN (
        SELECT count(*) FROM "BackfillDate" WHERE "backfillId" = id AND step = 'pending') END)::text FROM "Backfill"
      UNION ALL SELECT (state, count(*), sum("changedIn"))::text FROM "DagRun" WHERE type = 'backfill' GROUP BY state`,
  },
  approvals: {
    topics: [topics.approvals],
    lines: sql`SELECT ("runKey", "taskId", "mapIndex", attempt, note)::text FROM "TaskInstance" WHERE ${PENDING}`,
  },
  assets: {
    topics: [topics.assets, topics.runs],
    lines: sql`SELECT ((SELECT count(*) FROM "AssetUpdate"), count(*))::text FROM "AssetDelivery" WHERE "runKey" IS NULL`,
  },
  // Each write seals a row with a new nonce, which is near its start.
  variables: { topics: [topics.variables], lines: sql`SELECT (id, substr(sealed, 1, 40))::text FROM "Variable"` },
  connections: { topics: [topics.connections], lines: sql`SELECT (id, substr(sealed, 1, 40))::text FROM "Connection"` },
  workers: {
    topics: [topics.workers, topics.runs],
    lines: sql`SELECT worker::text FROM (${WORKER_ROWS}) AS worker UNION ALL ${PROGRESS}`,
  },
  // Only the newest entries can still get their outcome.
  audit: {
    topics: [topics.audit],
    lines: sql`SELECT (id, details)::text FROM "AuditEntry" ORDER BY id DESC LIMIT 100`,
  },
};

/** A digest of each subject, so that a change is noticed even if its hint was lost. Null before the first update. */
type Place = [runsAt: Moment, ...digests: string[]] | null;

const NO_MOMENT: Moment = ["0"];

const follow = following<Place, Changes>();

export function followChanges(
  engine: Engine,
  subjects: Subject[],
  { runs, after }: { runs?: RunFilter | null; after?: string | null },
): AsyncIterable<Changes> {
  const { prisma } = engine;

  async function read(places: Place[]): Promise<Step<Place, Changes>[]> {
    const [now, ...digests] = await Promise.all([
      runs ? readMoment(prisma) : NO_MOMENT,
      ...subjects.map((subject) => readDigest(prisma, SOURCES[subject].lines)),
    ]);
    const place: Place = [now, ...digests];
    return Promise.all(
      places.map(async (had) => {
        const changed = subjects.filter((_, at) => digests[at] !== had?.[at + 1]);
        const isNews = !had || changed.length > 0 || (runs && (await hasRunChanged(prisma, runs, had[0], now)));
        return { update: isNews ? { cursor: writeCursor(place), changed } : undefined, place, outlook: "open" };
      }),
    );
  }

  const hints = [
    ...new Set([...subjects.flatMap((subject) => SOURCES[subject].topics), ...(runs ? [topics.runs] : [])]),
  ];
  const source = { name: JSON.stringify([subjects, runs]), topics: hints, busyPauseMs: BUSY_PAUSE_MS.whole, read };
  const checks = subjects.map(() => isText);
  return follow(engine, source, after == null ? null : readCursor<NonNullable<Place>>(after, isMoment, ...checks));
}

/** In any state, since a run that leaves the filter is a change too. */
async function hasRunChanged(prisma: PrismaClient, filter: RunFilter, had: Moment, now: Moment): Promise<boolean> {
  if (isAhead(had, now)) return true;
  const rows = await prisma.$queryRaw<unknown[]>`
    SELECT key FROM "DagRun"
    WHERE "changedIn" >= ${oldestNews(had)}::bigint AND ${changedBetween(had, now)}
      AND ${runsWhere({ ...filter, states: null })}
    ORDER BY "changedIn" LIMIT 1`;
  return rows.length > 0;
}

async function readDigest(prisma: PrismaClient, lines: Prisma.Sql): Promise<string> {
  const [row] = await prisma.$queryRaw<{ digest: string }[]>`
    SELECT md5(coalesce(string_agg(line, '' ORDER BY line COLLATE "C"), '')) AS digest FROM (${lines}) AS lines (line)`;
  return row?.digest ?? "";
}
