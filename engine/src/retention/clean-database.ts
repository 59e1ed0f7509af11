// What `zonda db clean` does. It needs no engine, and so neither the secret key nor Redis.
import type { Database } from "@zonda/prisma/database";
import { Versions } from "../dags/versions.ts";
import { collect } from "../outputs/collect.ts";
import { visitStore, whyNothingIsDeleted } from "../outputs/sharing.ts";
import { type OutputSettings, OutputStore } from "../outputs/store.ts";
import { refuseNewerFormat } from "../upgrades/formats.ts";
import { type Cleaned, clean } from "./clean.ts";
import type { CleanScope } from "./unneeded.ts";

type Scope = Omit<CleanScope, "dryRun">;

export function previewClean({ prisma }: Database, scope: Scope): Promise<Cleaned> {
  return clean({ prisma, versions: new Versions(prisma) }, { ...scope, dryRun: true });
}

/** Cleans the output store too, or gives the reason why it can't. The audit log has an entry before anything goes. */
export async function cleanAndAudit(
  { prisma }: Database,
  settings: OutputSettings | undefined,
  scope: Scope,
): Promise<{ cleaned: Cleaned; warning?: string }> {
  await refuseNewerFormat(prisma);
  using outputs = await OutputStore.open(prisma, settings);
  const asked = { before: scope.before.toISOString(), dagId: scope.dagId };
  const entry = { at: new Date(), actor: "zonda db", action: "clean", details: { ...asked, outcome: "UNKNOWN" } };
  const where = await prisma.auditEntry.create({ data: entry, select: { id: true } });
  const cleaned = await clean({ prisma, versions: new Versions(prisma) }, scope);
  await prisma.auditEntry.update({ where, data: { details: { ...asked, ...cleaned, outcome: "DONE" } } });
  if (!outputs) return { cleaned };
  const sharedUntil = await visitStore(prisma, outputs, new Date());
  if (sharedUntil) return { cleaned, warning: whyNothingIsDeleted(sharedUntil) };
  await collect(prisma, outputs);
  return { cleaned };
}
