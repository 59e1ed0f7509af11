import { storableText } from "@zonda/core/errors/failure";
import { Refusal } from "@zonda/core/errors/refusal";
import { type AssetDelivery, type AssetUpdate, Prisma, type PrismaClient } from "@zonda/prisma/database";
import { Listing, type ListingSpec } from "./listing.ts";
import { batched, byKey, type Numbered } from "./reader.ts";

const { sql } = Prisma;

export const LINK_KINDS = ["produces", "schedules", "triggers", "awaited_by"] as const;

export interface DagLink {
  kind: (typeof LINK_KINDS)[number];
  from: string;
  to: string;
}

export interface Asset {
  uri: string;
  producers: string[];
  consumers: string[];
}

/** An asset has no row: it is there while a deployed DAG names it. */
const ASSETS = sql`
  SELECT uri,
    coalesce(array_agg(id ORDER BY id) FILTER (WHERE uri = ANY(produces)), '{}') AS producers,
    coalesce(array_agg(id ORDER BY id) FILTER (WHERE uri = ANY(consumes)), '{}') AS consumers
  FROM "Dag", LATERAL (SELECT DISTINCT unnest(produces || consumes) AS uri) AS named
  WHERE "removedAt" IS NULL GROUP BY uri`;

export const assets = new Listing<Asset>({ table: ASSETS, order: [["uri", "text"]] });

export async function findAsset(prisma: PrismaClient, given: string): Promise<Asset> {
  const uri = storableText(given);
  const [asset] = await prisma.$queryRaw<Asset[]>`SELECT * FROM (${ASSETS}) AS asset WHERE uri = ${uri}`;
  if (asset) return asset;
  if (await prisma.assetUpdate.findFirst({ where: { uri } })) return { uri, producers: [], consumers: [] };
  throw new Refusal("NOT_FOUND", `No DAG updates, or is scheduled by, the asset "${given}".`);
}

const NEWEST_FIRST: Pick<ListingSpec<AssetUpdate>, "order" | "descending"> = {
  order: [
    ["at", "timestamptz"],
    ["id", "uuid"],
  ],
  descending: true,
};
const DELIVERED = sql`
  SELECT update.*, delivery."dagId" AS consumer, "runKey"
  FROM "AssetDelivery" AS delivery JOIN "AssetUpdate" AS update ON update.id = delivery."updateId"`;

type Delivered = AssetUpdate & { consumer: string; runKey: string | null };

export const updatesOfAsset = new Listing<AssetUpdate>({
  ...NEWEST_FIRST,
  table: "AssetUpdate",
  owner: ["uri", "text"],
});
export const updatesOfRun = new Listing<Delivered>({ ...NEWEST_FIRST, table: DELIVERED, owner: ["runKey", "uuid"] });
export const updatesAwaitingDag = new Listing<Delivered>({
  ...NEWEST_FIRST,
  table: sql`${DELIVERED} WHERE "runKey" IS NULL`,
  owner: ["consumer", "text"],
});

export const readDeliveries = batched<string, AssetDelivery[]>(async ({ prisma }, ids) => {
  const rows = await prisma.$queryRaw<(AssetDelivery & Numbered)[]>`
    SELECT * FROM unnest(${ids}::uuid[]) WITH ORDINALITY AS wanted ("updateId", nth)
    JOIN "AssetDelivery" USING ("updateId") ORDER BY "dagId"`;
  return byKey(ids, rows);
});

export function readDagLinks(prisma: PrismaClient): Promise<DagLink[]> {
  return prisma.$queryRaw`
    SELECT link.* FROM "Dag", LATERAL (
      SELECT 'produces', id, unnest(produces) UNION SELECT 'schedules', unnest(consumes), id
      UNION SELECT 'triggers', id, unnest(triggers) UNION SELECT 'awaited_by', unnest("waitsFor"), id
    ) AS link (kind, "from", "to")
    WHERE "removedAt" IS NULL ORDER BY "from", "to", kind`;
}
