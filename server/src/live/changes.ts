import { topics } from "@zonda/engine/bus/topics";
import { Prisma, type PrismaClient } from "@zonda/prisma/database";
import { PENDING } from "../reads/approvals.ts";
import { isText, readCursor, writeCursor } from "../reads/cursor.ts";
import { WORKER_ROWS } from "../reads/workers.ts";
import type { Look } from "./follow.ts";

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

/** For each subject, when to look, and a query whose lines of text differ whenever the subject does. */
const SOURCES: Record<Subject, { topics: string[]; lines: Prisma.Sql }> = {
  dags: {
    topics: [topics.dags],
    lines: sql`SELECT dag::text FROM "Dag" AS dag UNION ALL SELECT (source, file, failure)::text FROM "LoadError"`,
  },
  pools: {
    topics: [topics.admission],
    lines: sql`SELECT pool::text FROM "Pool" AS pool
      UNION ALL SELECT (pool, sum(slots))::text FROM "Execution" WHERE pool IS NOT NULL GROUP BY pool`,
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
  workers: { topics: [topics.workers, topics.runs], lines: sql`SELECT worker::text FROM (${WORKER_ROWS}) AS worker` },
  // Only the newest entries can still get their outcome.
  audit: {
    topics: [topics.audit],
    lines: sql`SELECT (id, details)::text FROM "AuditEntry" ORDER BY id DESC LIMIT 100`,
  },
};

export function topicsOf(subjects: readonly Subject[]): string[] {
  return [...new Set(subjects.flatMap((subject) => SOURCES[subject].topics))];
}

/** The cursor holds a digest of each subject, so a change is noticed even if its hint was lost. */
export function lookAtChanges(prisma: PrismaClient, subjects: Subject[], after?: string | null): Look<Changes> {
  let told = after == null ? [] : readCursor<string[]>(after, ...subjects.map(() => isText));
  return async function* () {
    const digests = await Promise.all(subjects.map((subject) => digestOf(prisma, SOURCES[subject].lines)));
    const changed = subjects.filter((_, at) => digests[at] !== told[at]);
    told = digests;
    if (changed.length > 0) yield { cursor: writeCursor(digests), changed };
    return "open";
  };
}

async function digestOf(prisma: PrismaClient, lines: Prisma.Sql): Promise<string> {
  const [row] = await prisma.$queryRaw<{ digest: string }[]>`
    SELECT md5(coalesce(string_agg(line, '' ORDER BY line COLLATE "C"), '')) AS digest FROM (${lines}) AS lines (line)`;
  return row?.digest ?? "";
}
