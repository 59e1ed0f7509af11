import { createHmac } from "node:crypto";
import { Refusal } from "@zonda/core/errors";
import type { CachedResult } from "@zonda/core/runs";
import type { Encoded } from "@zonda/core/values";
import type { Engine } from "../engine.ts";
import type { Claim } from "../executions/claims.ts";
import { readStoredWithin } from "../outputs/read.ts";
import { type Carried, carriedBy, openCarried } from "../secrets/carried.ts";

// An entry only points to a success. A reuse copies its values, so it owes nothing to that run afterwards.

/** Successes that were given the same mostly read the same, so these few show all the ways. */
const RECENT_ENTRIES = 20;
const XCOM = "xcom:";

/** Binds a runner's digest to the task and its code. It is keyed, so that no guess at an input can be tested against it. */
export function storedDigest({ keyring }: Engine, { bundleHash, execution }: Claim, digest: string): string {
  return createHmac("sha256", keyring.valueKey(keyring.currentId))
    .update(JSON.stringify(["cache", bundleHash, execution.run.dagId, execution.taskId, digest]))
    .digest("base64url");
}

function oldestUsable({ now }: Engine, { graph, execution }: Claim): Date {
  return new Date(Math.max(0, now().getTime() - (graph.node(execution.taskId).spec.cache?.forMs ?? 0)));
}

export async function findCachedReads(engine: Engine, claim: Claim, given: string): Promise<string[]> {
  const entries = await engine.prisma.cacheEntry.findMany({
    where: { given: storedDigest(engine, claim, given), createdAt: { gt: oldestUsable(engine, claim) } },
    select: { reads: true },
    orderBy: { createdAt: "desc" },
    take: RECENT_ENTRIES,
  });
  return [...new Set(entries.map(({ reads }) => reads))];
}

/** With the secrets that it holds. A success that has since been cleared or marked is not reused. */
export async function readCached(
  engine: Engine,
  claim: Claim,
  ids: readonly string[],
): Promise<(CachedResult & { secrets: string[] }) | undefined> {
  const stored = ids.map((id) => storedDigest(engine, claim, id));
  const [row] = await engine.prisma.$queryRaw<
    { runId: string; carried: Carried; values: { name: string; data: Encoded }[] }[]
  >`
    SELECT "runId", ${carriedBy("entry")} AS carried, (
      SELECT coalesce(json_agg(json_build_object('name', name, 'data', data)), '[]') FROM "Value" AS value
      WHERE (value."runKey", value."taskId", value."mapIndex") = (entry."runKey", entry."taskId", entry."mapIndex")
    ) AS "values"
    FROM (
      SELECT "runKey", "taskId", "mapIndex" FROM "CacheEntry" JOIN "TaskInstance" USING ("runKey", "taskId", "mapIndex", attempt)
      WHERE id = ANY(${stored}::text[]) AND "createdAt" > ${oldestUsable(engine, claim)}
        AND state = 'success' AND returned AND NOT removed
      ORDER BY "createdAt" DESC LIMIT 1
    ) AS entry JOIN "DagRun" ON key = entry."runKey"`;
  if (!row) return undefined;
  const { runId, carried, values } = row;
  try {
    await readStoredWithin(engine, values, Infinity);
  } catch (error) {
    // A value that is lost or damaged can be made again.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  return {
    runId,
    output: values.find(({ name }) => name === "output")?.data,
    xcoms: values.filter(({ name }) => name.startsWith(XCOM)).map(({ name, data }) => [name.slice(XCOM.length), data]),
    secrets: openCarried(engine.keyring, carried),
  };
}
