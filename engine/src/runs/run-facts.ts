import { isDeepStrictEqual } from "node:util";
import { declaredIn, secretsIn } from "@zonda/core/masking";
import { type Labels, RUN_ITSELF, type StoredRunFacts, UNMAPPED } from "@zonda/core/runs";
import { decodeDeclared } from "@zonda/core/values";
import { openUpdates } from "../assets/find-updates.ts";
import { fromJson } from "../database/stored-json.ts";
import { readCarriedByParams } from "../secrets/carried.ts";
import type { SealingContext } from "../secrets/keys-in-use.ts";

/** With the secrets in its params and its assets' data, and what they declare to be no secret. `isChecked` asks for what the schema made of them. */
export async function readRunFacts(
  { prisma, keyring }: SealingContext,
  key: string,
  isChecked: boolean,
): Promise<{ facts: StoredRunFacts; secrets: string[]; plain: string[] }> {
  const row = await prisma.dagRun.findUniqueOrThrow({ where: { key } });
  const own = { runKey: key, taskId: RUN_ITSELF, mapIndex: UNMAPPED, name: "output" };
  const checked = isChecked ? await prisma.value.findUnique({ where: { runKey_taskId_mapIndex_name: own } }) : null;
  const updates =
    row.type === "asset"
      ? await prisma.assetUpdate.findMany({
          where: { deliveries: { some: { runKey: key } } },
          orderBy: [{ at: "asc" }, { id: "asc" }],
        })
      : [];
  const { updates: assets, secrets: inAssets } = openUpdates({ prisma, keyring }, updates);
  const { dagId, runId, type, logicalDate, intervalStart, intervalEnd, dueAt, previousSuccess } = row;
  const facts = {
    key,
    dagId,
    runId,
    type,
    perKey: row.perKey ?? undefined,
    labels: fromJson<Labels | null>(row.labels) ?? undefined,
    logicalDate,
    intervalStart,
    intervalEnd,
    dueAt,
    previousSuccess,
    assets,
    params: keyring.openValue(checked?.data ?? row.params),
  };
  const params = decodeDeclared(facts.params);
  const carried = isDeepStrictEqual(params, {}) ? [] : await readCarriedByParams({ prisma, keyring }, key);
  return { facts, secrets: [...secretsIn(params), ...inAssets, ...carried], plain: declaredIn(params, "plain") };
}
