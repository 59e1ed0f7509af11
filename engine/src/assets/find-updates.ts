import { invalid, storableText } from "@zonda/core/errors";
import { LIMITS } from "@zonda/core/limits";
import { secretsIn } from "@zonda/core/masking";
import { type AssetUpdateQuery, type SeenAssetUpdate, UNMAPPED } from "@zonda/core/runs";
import { decodeDeclared } from "@zonda/core/values";
import type { AssetUpdate } from "@zonda/prisma/database";
import type { SealingContext } from "../secrets/keys-in-use.ts";

interface SeenUpdates {
  updates: SeenAssetUpdate[];
  /** Those in their data. */
  secrets: string[];
}

export async function findAssetUpdates(context: SealingContext, query: AssetUpdateQuery): Promise<SeenUpdates> {
  const { uri, from, to, newestFirst, limit = Infinity } = query;
  const direction = newestFirst ? "desc" : "asc";
  const rows = await context.prisma.assetUpdate.findMany({
    where: { uri: storableText(uri), at: { gte: from, lte: to } },
    orderBy: [{ at: direction }, { id: direction }],
    take: Math.min(limit, LIMITS.assetUpdatesRead + 1),
  });
  if (rows.length <= LIMITS.assetUpdatesRead) return openUpdates(context, rows);
  throw invalid(`A task can read ${LIMITS.assetUpdatesRead} updates of "${uri}" at once. Ask for fewer.`);
}

export function openUpdates({ keyring }: SealingContext, rows: readonly AssetUpdate[]): SeenUpdates {
  const updates = rows.map(({ id, uri, dagId, runId, taskId, mapIndex, at, data }) => ({
    id,
    uri,
    dagId,
    runId,
    taskId,
    mapIndex: mapIndex ?? UNMAPPED,
    at,
    data: data === null ? undefined : keyring.openValue(data),
  }));
  return {
    updates,
    secrets: updates.flatMap(({ data }) => (data === undefined ? [] : secretsIn(decodeDeclared(data)))),
  };
}
