import { cleanAndAudit, type Cleaned, previewClean } from "@zonda/engine/retention";
import { openDatabase } from "@zonda/prisma/database";
import { findTarget } from "../database/target.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { confirm } from "../terminal/confirm.ts";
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
  const outputs = dryRun ? undefined : outputSettings(target.settings, developmentEnv());
  const before = new Date(Date.now() - olderThan);
  const tell = (verb: string, cleaned: Cleaned): void => {
    const what = listing(cleaned);
    const place = `from before ${before.toISOString()} in ${target.name}`;
    screenFor({ json }).print(what ? `${verb} ${what} ${place}.` : `There is nothing to clean ${place}.`);
  };

  if (dryRun || !yes) {
    const found = await previewClean(database, { before, dagId });
    const isAll = dryRun || !listing(found);
    if (isAll && json) return printJson(found);
    tell("This would delete", found);
    if (isAll) return;
    await confirm("Delete them for good?", "Nothing was deleted");
  }
  const { cleaned, warning } = await cleanAndAudit(database, outputs, { before, dagId });
  if (warning) screenFor({ json }).print(warning);
  if (json) printJson(cleaned);
  else tell("Deleted", cleaned);
}

function listing({ runs, backfills, versions, bundles, assetUpdates }: Cleaned): string {
  const counts = { run: runs, backfill: backfills, version: versions, bundle: bundles, "asset update": assetUpdates };
  const parts = Object.entries(counts).flatMap(([noun, number]) => (number > 0 ? count(number, noun) : []));
  return new Intl.ListFormat("en-GB").format(parts);
}
