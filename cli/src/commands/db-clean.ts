import { Refusal } from "@zonda/core/errors/refusal";
import { collect } from "@zonda/engine/outputs/collect";
import { visitStore, whyNothingIsDeleted } from "@zonda/engine/outputs/sharing";
import { OutputStore } from "@zonda/engine/outputs/store";
import { type Cleaned, clean } from "@zonda/engine/retention/clean";
import { Versions } from "@zonda/engine/dags/versions";
import { openDatabase } from "@zonda/prisma/database";
import { findTarget } from "../database/target.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { canAsk, confirmed } from "../terminal/confirm.ts";
import { printJson, screenFor } from "../terminal/screen.ts";
import { count } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";
import { outputSettings } from "../wiring/outputs.ts";

export interface CleanOptions extends JsonOption {
  olderThan: number;
  dag?: string;
  dryRun?: boolean;
  yes?: boolean;
}

export async function cleanDatabase({ olderThan, dag: dagId, dryRun, yes, json }: CleanOptions): Promise<void> {
  const orElse = "To have `zonda dev` clean as it runs, start it with ZONDA_RETENTION, such as 90d.";
  using target = findTarget({ mayBeNew: false, orElse });
  await using database = await openDatabase(target.location);
  const { prisma } = database;
  using outputs = dryRun
    ? undefined
    : await OutputStore.open(prisma, outputSettings(target.settings, developmentEnv()));
  const store = { prisma, versions: new Versions(prisma) };
  const before = new Date(Date.now() - olderThan);
  const tell = (verb: string, cleaned: Cleaned): void => {
    const what = listing(cleaned);
    const place = `from before ${before.toISOString()} in ${target.name}`;
    screenFor({ json }).print(what ? `${verb} ${what} ${place}.` : `There is nothing to clean ${place}.`);
  };

  if (dryRun || !yes) {
    const found = await clean(store, { before, dagId, dryRun: true });
    const isAll = dryRun || !listing(found);
    if (isAll && json) return printJson(found);
    tell("This would delete", found);
    if (isAll) return;
    if (!canAsk()) throw new Refusal("INVALID", "Nothing was deleted: there is no terminal to ask at. Add --yes.");
    if (!(await confirmed("Delete them for good?"))) throw new Refusal("INVALID", "Nothing was deleted.");
  }
  const asked = { before: before.toISOString(), dagId };
  const entry = { at: new Date(), actor: "zonda db", action: "clean", details: { ...asked, outcome: "UNKNOWN" } };
  const where = await prisma.auditEntry.create({ data: entry, select: { id: true } });
  const cleaned = await clean(store, { before, dagId });
  await prisma.auditEntry.update({ where, data: { details: { ...asked, ...cleaned, outcome: "DONE" } } });
  if (outputs) {
    const sharedUntil = await visitStore(prisma, outputs, new Date());
    if (sharedUntil) screenFor({ json }).print(whyNothingIsDeleted(sharedUntil));
    else await collect(prisma, outputs);
  }
  if (json) printJson(cleaned);
  else tell("Deleted", cleaned);
}

function listing({ runs, backfills, versions, bundles, assetUpdates }: Cleaned): string {
  const counts = { run: runs, backfill: backfills, version: versions, bundle: bundles, "asset update": assetUpdates };
  const parts = Object.entries(counts).flatMap(([noun, number]) => (number > 0 ? count(number, noun) : []));
  return new Intl.ListFormat("en-GB").format(parts);
}
