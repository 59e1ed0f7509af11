import type { Engine } from "../engine.ts";
import type { Sendable } from "../queue/queue.ts";
import type { Loop } from "../loops/loop.ts";

const FRONT_OF_LINE = 200;
const WHOLE_LINE = 2 ** 31 - 1;

/**
 * Sends again what is queued in the database, in case BullMQ never got it or lost it. It ignores a job that it has.
 * Of a long line only the front is sent, which a lost job reaches in its turn, unless the last is missing too.
 */
export function sweep({ prisma, queue, now, timing }: Engine): Loop {
  let minimumAgeMs = 0;

  /** The first so many of each line, and its last. */
  const readLines = (front: number): Promise<(Sendable & { isBehind: boolean })[]> => prisma.$queryRaw`
    SELECT id, "runKey", queue, call, priority, place > ${front}::int AS "isBehind" FROM (
      SELECT *, row_number() OVER line AS place, lead(id) OVER line IS NULL AS "isLast"
      FROM "Execution" WHERE worker IS NULL AND "dueAt" IS NULL AND "queuedAt" <= ${new Date(now().getTime() - minimumAgeMs)}
      WINDOW line AS (PARTITION BY queue, call = 'check' ORDER BY priority DESC, "queuedAt", length(id), id)
    ) AS unclaimed
    WHERE place <= ${front}::int OR "isLast" ORDER BY place`;

  return {
    name: "sweep",
    topics: [],
    async pass() {
      const some = await readLines(FRONT_OF_LINE);
      const lastAreThere = await Promise.all(some.filter(({ isBehind }) => isBehind).map((last) => queue.has(last)));
      const unclaimed = lastAreThere.every(Boolean) ? some : await readLines(WHOLE_LINE);
      await queue.send(unclaimed);
      minimumAgeMs = timing.sweepMs;
    },
  };
}
