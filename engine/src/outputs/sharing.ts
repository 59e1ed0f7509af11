import { randomUUID } from "node:crypto";
import { DAY_MS } from "@zonda/core/time";
import type { PrismaClient } from "@zonda/prisma/database";
import type { OutputStore } from "./store.ts";

// A copy of a database points at the original's objects, so neither may delete any while both are in use. Each round
// of collecting writes a new visit id to the store. An id that this database never wrote tells of the other.

export const VISITS_SETTING = "outputStoreVisits";
const QUIET_MS = 7 * DAY_MS;
/** Servers that visit at once write their ids in any order. */
const IDS_KEPT = 50;

interface Visits {
  /** The object that holds the latest visit id. A copy inherits it, and an unrelated database has its own. */
  object: string;
  /** The ids of this database's own visits, newest first. */
  cards: string[];
  /** The database's and a table's own ids, which a restored dump does not keep. Empty after an upgrade from 0.1.0. */
  home: string;
  /** When a copy was last noticed. */
  sharedAt?: number;
}

/** Gives the time until which nothing may be deleted, if a copy of this database has used the store. */
export async function visitStore(prisma: PrismaClient, store: OutputStore, now: Date): Promise<Date | undefined> {
  const { object } = await updateVisits(prisma, (visits) => visits);
  const [found, visitId] = [await store.readVisitId(object), randomUUID()];
  const { sharedAt } = await updateVisits(prisma, (visits, home) => {
    const isOwn = !found || visits.cards.includes(found);
    // The id that was found stays known, in case the new one is never written.
    const earlier = visits.cards.filter((each, age) => age < IDS_KEPT || each === found);
    const sharedAt = isOwn && home === visits.home ? visits.sharedAt : now.getTime();
    return { object, cards: [visitId, ...earlier], home, sharedAt };
  });
  await store.writeVisitId(object, visitId);
  return sharedAt !== undefined && sharedAt + QUIET_MS > now.getTime() ? new Date(sharedAt + QUIET_MS) : undefined;
}

export function whyNothingIsDeleted(until: Date): string {
  const cause = "This database was restored or upgraded, or a copy of it uses the same output store";
  return `${cause}, so no object is deleted before ${until.toISOString()}. Give a copy its own copy of the store.`;
}

function updateVisits(prisma: PrismaClient, change: (visits: Visits, home: string) => Visits): Promise<Visits> {
  return prisma.$transaction(async (tx) => {
    const [row] = await tx.$queryRaw<{ value: string; home: string }[]>`
      INSERT INTO "Setting" (name, value) VALUES (${VISITS_SETTING}, '')
      ON CONFLICT (name) DO UPDATE SET name = excluded.name
      RETURNING value, (SELECT oid FROM pg_database WHERE datname = current_database()) || ' ' || tableoid AS home`;
    const { value = "", home = "" } = row ?? {};
    const stored = value ? (JSON.parse(value) as Visits) : { object: `zonda-visit-${randomUUID()}`, cards: [], home };
    const visits = change(stored, home);
    await tx.setting.update({ where: { name: VISITS_SETTING }, data: { value: JSON.stringify(visits) } });
    return visits;
  });
}
