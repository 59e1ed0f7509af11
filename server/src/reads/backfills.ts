import { Refusal } from "@zonda/core/errors/refusal";
import { type BackfillProgress, backfillProgress } from "@zonda/engine/backfills/progress";
import { type Backfill, type BackfillDate, Prisma } from "@zonda/prisma/database";
import { columnsButParams, Listing } from "./listing.ts";
import { batched, byKey, type Numbered } from "./reader.ts";

/** A backfill without its params, which may be large. */
export type BackfillRow = Omit<Backfill, "params">;

const COLUMNS = columnsButParams(Prisma.BackfillScalarFieldEnum);

export const backfills = new Listing<BackfillRow>({
  table: "Backfill",
  columns: COLUMNS,
  order: [["id", "text"]],
  descending: true,
  owner: ["dagId", "text"],
});

export const backfillDates = new Listing<BackfillDate>({
  table: "BackfillDate",
  order: [["logicalDate", "timestamptz"]],
  owner: ["backfillId", "text"],
});

export const readProgress = batched<string, BackfillProgress>(async ({ prisma }, ids) => {
  const byId = await backfillProgress(prisma, [...new Set(ids)]);
  return ids.map((id) => {
    const progress = byId.get(id);
    if (progress) return progress;
    throw new Refusal("NOT_FOUND", `The backfill "${id}" has just been deleted.`);
  });
});

export const readBackfillOfRun = batched<string, BackfillRow | undefined>(async ({ prisma }, keys) => {
  const rows = await prisma.$queryRaw<(BackfillRow & Numbered)[]>`
    SELECT nth, ${COLUMNS} FROM unnest(${keys}::uuid[]) WITH ORDINALITY AS wanted ("runKey", nth)
    JOIN "BackfillDate" USING ("runKey") JOIN "Backfill" ON id = "backfillId"`;
  return byKey(keys, rows).map(([backfill]) => backfill);
});
