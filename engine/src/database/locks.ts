// Each is held until its transaction ends. The order is the same everywhere: one of the first two, DAGs by id, runs by key.
import type { Transaction } from "@zonda/prisma/database";

export async function lockDeploys(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('zonda.deploy'))`;
}

export async function lockAdmission(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('zonda.admission'))`;
}

/** No other lock is taken with this one. */
export async function lockAlerts(tx: Transaction): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('zonda.alerts'))`;
}

export async function lockDags(tx: Transaction, ids: readonly string[]): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM "Dag" WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`;
}
