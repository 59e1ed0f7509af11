import { storableText } from "@zonda/core/errors/failure";
import type { Graph } from "@zonda/core/planner/graph";
import { Refusal } from "@zonda/core/errors/refusal";
import { findDag } from "@zonda/engine/runs/lookup";
import { type Dag, type DagVersion, type LoadError, Prisma, type PrismaClient } from "@zonda/prisma/database";
import { allOf, holds, Listing } from "./listing.ts";
import { batched, byKey, type Numbered } from "./reader.ts";

const { sql } = Prisma;

export interface DagFilter {
  search?: string | null;
  tags?: string[] | null;
  includeRemoved?: boolean | null;
}

export const dags = new Listing<Dag>({ table: "Dag", order: [["id", "text"]] });

export const versions = new Listing<Pick<DagVersion, "id" | "dagId" | "number">>({
  table: "DagVersion",
  columns: sql`id, "dagId", number`,
  order: [["number", "int"]],
  descending: true,
  owner: ["dagId", "text"],
});

export const loadErrors = new Listing<LoadError>({
  table: "LoadError",
  order: [
    ["file", "text"],
    ["id", "uuid"],
  ],
});

export function dagsWhere({ search, tags, includeRemoved }: DagFilter): Prisma.Sql {
  return allOf(
    !includeRemoved && sql`"removedAt" IS NULL`,
    search != null && holds(sql`concat_ws(' ', id, description)`, search),
    tags && sql`tags @> ${tags.map(storableText)}::text[]`,
  );
}

export async function findVersion(
  prisma: PrismaClient,
  dagId: string,
  number?: number | null,
): Promise<{ id: string }> {
  const { versionId } = await findDag(prisma, dagId);
  if (number == null) return { id: versionId };
  const version = await prisma.dagVersion.findFirst({ where: { dagId, number }, select: { id: true } });
  if (!version) throw new Refusal("NOT_FOUND", `The DAG "${dagId}" has no version ${number}.`);
  return version;
}

export async function readTags(prisma: PrismaClient): Promise<string[]> {
  const rows = await prisma.$queryRaw<{ tag: string }[]>`
    SELECT DISTINCT unnest(tags) AS tag FROM "Dag" WHERE "removedAt" IS NULL ORDER BY tag`;
  return rows.map(({ tag }) => tag);
}

export const readDag = batched<string, Dag>(async ({ prisma }, ids) => {
  const rows = await prisma.dag.findMany({ where: { id: { in: [...new Set(ids)] } } });
  const byId = new Map(rows.map((dag) => [dag.id, dag]));
  return Promise.all(ids.map(async (id) => byId.get(id) ?? findDag(prisma, id)));
});

/** The engine keeps versions, which never change, so this seldom reads anything. */
export const readGraph = batched<string, Graph>(async ({ versions: kept }, versionIds) => {
  const graphs: Graph[] = [];
  for (const id of versionIds) graphs.push((await kept.get(id)).graph);
  return graphs;
});

export const readErrorsOfFile = batched<Pick<Dag, "source" | "file">, LoadError[]>(async ({ prisma }, files) => {
  const rows = await prisma.$queryRaw<(LoadError & Numbered)[]>`
    SELECT * FROM unnest(${files.map(({ source }) => source)}::text[], ${files.map(({ file }) => file)}::text[])
      WITH ORDINALITY AS wanted (source, file, nth)
    JOIN "LoadError" USING (source, file) ORDER BY id`;
  return byKey(files, rows);
});
