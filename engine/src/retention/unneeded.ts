import { Prisma } from "@zonda/prisma/database";

const { sql } = Prisma;

export interface CleanScope {
  /** Only what ended before this goes. */
  before: Date;
  dagId?: string;
  /** Change nothing. */
  dryRun?: boolean;
}

export const KINDS = ["backfills", "runs", "versions", "bundles", "assetUpdates"] as const;
export type Kind = (typeof KINDS)[number];

/** The rows of one table that nothing needs. */
export interface Unneeded {
  table: Prisma.Sql;
  id: Prisma.Sql;
  idType: Prisma.Sql;
  condition: Prisma.Sql;
}

/** The rules of cleaning. Each kind counts on those before it being gone, which a dry run has to imagine. */
export function unneeded(
  { before, dagId, dryRun }: CleanScope,
  watchedRuns: readonly string[],
): Record<Kind, Unneeded> {
  const stays = (condition: Prisma.Sql): Prisma.Sql => (dryRun ? sql`NOT (${condition})` : sql`true`);
  const inScope = (column: string): Prisma.Sql =>
    dagId === undefined ? sql`true` : sql`${Prisma.raw(column)} = ${dagId}`;

  const isOver = sql`run.state IN ('success', 'failed', 'cancelled') AND coalesce(run."endedAt" < ${before}, false)
    AND NOT EXISTS (SELECT FROM "Execution" WHERE "runKey" = run.key)`;

  // A backfill's state is counted from its runs, so none of them goes before it does.
  const backfill = sql`${inScope('backfill."dagId"')} AND coalesce(backfill."endedAt" < ${before}, false) AND NOT EXISTS (
    SELECT FROM "BackfillDate" AS date JOIN "DagRun" AS run ON run.key = date."runKey"
    WHERE date."backfillId" = backfill.id AND NOT (${isOver}))`;

  // The latest run and those that are watched stay, so that they can still be repaired.
  const run = sql`${inScope('run."dagId"')} AND ${isOver} AND run.key <> ALL(${watchedRuns}::uuid[])
    AND run.key NOT IN (
      SELECT latest.key FROM "Dag" AS dag, LATERAL (
        SELECT key FROM "DagRun" WHERE "dagId" = dag.id ORDER BY "logicalDate" DESC, key DESC LIMIT 1) AS latest
      WHERE dag."removedAt" IS NULL)
    AND NOT EXISTS (
      SELECT FROM "BackfillDate" AS date JOIN "Backfill" AS backfill ON backfill.id = date."backfillId"
      WHERE date."runKey" = run.key AND ${stays(backfill)})`;

  // The highest stays, so that no number is given twice.
  const version = sql`${inScope('version."dagId"')} AND version."createdAt" < ${before}
    AND NOT EXISTS (SELECT FROM "Dag" WHERE "versionId" = version.id)
    AND EXISTS (SELECT FROM "DagVersion" WHERE "dagId" = version."dagId" AND number > version.number)
    AND NOT EXISTS (
      SELECT FROM "DagRun" AS run WHERE run."dagId" = version."dagId" AND ${stays(run)} AND (run."versionId" = version.id
        OR EXISTS (SELECT FROM "Attempt" WHERE "runKey" = run.key AND "versionId" = version.id)))`;

  const bundle = sql`NOT EXISTS (
    SELECT FROM "DagVersion" AS version WHERE version."bundleHash" = bundle.hash AND ${stays(version)})
    AND NOT EXISTS (
      SELECT FROM "DagVersion" AS version WHERE version."pythonFolderHash" = bundle.hash AND ${stays(version)})`;

  // One that no run has consumed yet has a delivery with no run, which counts unless its DAG was removed long ago.
  // An asset's last update stays on show.
  const update = sql`${inScope('asset_update."dagId"')} AND asset_update.at < ${before}
    AND EXISTS (SELECT FROM "AssetUpdate" WHERE uri = asset_update.uri AND at > asset_update.at)
    AND NOT EXISTS (
      SELECT FROM "AssetDelivery" AS delivery LEFT JOIN "DagRun" AS run ON run.key = delivery."runKey"
      WHERE delivery."updateId" = asset_update.id AND CASE WHEN run.key IS NULL
        THEN NOT EXISTS (SELECT FROM "Dag" WHERE id = delivery."dagId" AND "removedAt" < ${before})
        ELSE ${stays(run)} END)`;

  return {
    backfills: rowsOf("Backfill", "backfill", "id", "text", backfill),
    runs: rowsOf("DagRun", "run", "key", "uuid", run),
    versions: rowsOf("DagVersion", "version", "id", "text", version),
    bundles: rowsOf("Bundle", "bundle", "hash", "text", bundle),
    assetUpdates: rowsOf("AssetUpdate", "asset_update", "id", "uuid", update),
  };
}

function rowsOf(table: string, row: string, id: string, idType: string, condition: Prisma.Sql): Unneeded {
  const { raw } = Prisma;
  return { table: raw(`"${table}" AS ${row}`), id: raw(`${row}.${id}`), idType: raw(idType), condition };
}
