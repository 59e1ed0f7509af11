import type { PrismaClient } from "@zonda/prisma/database";
import type { Look } from "./follow.ts";

export interface DagsUpdate {
  cursor: string;
}

/** The cursor is a digest of what is deployed, so a change is noticed even if its hint was lost. */
export function lookAtDags(prisma: PrismaClient, after: string | null | undefined): Look<DagsUpdate> {
  let told = after;
  return async function* () {
    const [now] = await prisma.$queryRaw<DagsUpdate[]>`
      SELECT md5(coalesce(string_agg(line, '' ORDER BY line COLLATE "C"), '')) AS cursor FROM (
        SELECT dag::text FROM "Dag" AS dag UNION ALL SELECT (source, file, failure)::text FROM "LoadError"
      ) AS deployed (line)`;
    if (now && now.cursor !== told) yield now;
    told = now?.cursor;
    return "open";
  };
}
