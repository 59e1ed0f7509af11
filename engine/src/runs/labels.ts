import { checkedLabels, type Labels } from "@zonda/core/runs";
import { Prisma, type Transaction } from "@zonda/prisma/database";

export async function indexLabels(tx: Transaction, runs: readonly { key: string; labels?: Labels }[]): Promise<void> {
  const rows = runs.flatMap(({ key: runKey, labels = {} }) =>
    Object.entries(labels).map(([name, value]) => ({ name, value, runKey })),
  );
  if (rows.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO "RunLabel" (name, value, "runKey")
    SELECT name, value, "runKey" FROM json_populate_recordset(null::"RunLabel", ${JSON.stringify(rows)}::json)`;
}

/** A condition on a run for each. */
export function hasLabels(given: unknown): Prisma.Sql[] {
  return Object.entries(checkedLabels(given ?? {})).map(
    ([name, value]) => Prisma.sql`key IN (SELECT "runKey" FROM "RunLabel" WHERE name = ${name} AND value = ${value})`,
  );
}
