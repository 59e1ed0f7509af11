import { lockAlerts } from "../database/locks.ts";
import type { Engine } from "../engine.ts";
import { raiseAlerts } from "./raise.ts";

/** So that a restart of the workers, or their start on demand, alerts nobody. */
const GRACE_MS = 120_000;

/** Alerts once for each stretch of time in which work waits in a queue that no live worker takes from. */
export async function alertOfUnservedQueues({ prisma, now, usesRedis }: Engine): Promise<void> {
  // A worker that is on Redis while the server is not, or the other way round, gets no jobs from it.
  const unserved = await prisma.$queryRaw<{ name: string; waiting: number }[]>`
    SELECT queue AS name, count(*)::int AS waiting FROM "Execution"
    WHERE worker IS NULL AND "dueAt" IS NULL AND queue NOT IN (
      SELECT unnest(queues) FROM "Worker" WHERE "leaseUntil" > now() AND coalesce("usesRedis" = ${usesRedis}, true))
    GROUP BY queue`;
  const waitingIn = new Map(unserved.map(({ name, waiting }) => [name, waiting]));
  const names = [...waitingIn.keys()];
  await prisma.unservedQueue.deleteMany({ where: { name: { notIn: names } } });
  if (names.length === 0) return;

  const at = now();
  await prisma.$transaction(async (tx) => {
    await lockAlerts(tx);
    await tx.unservedQueue.createMany({ data: names.map((name) => ({ name, since: at })), skipDuplicates: true });
    const overdue = await tx.unservedQueue.updateManyAndReturn({
      where: { name: { in: names }, alerted: false, since: { lte: new Date(at.getTime() - GRACE_MS) } },
      data: { alerted: true },
    });
    await raiseAlerts(
      tx,
      overdue.map(({ name, since }) => {
        const cause = `Work has waited in it since ${since.toISOString()} (${waitingIn.get(name)} queued). Start: zonda worker --queues ${name}`;
        return { kind: "queueWithoutWorker", subject: name, runId: null, cause, at };
      }),
    );
  });
}
