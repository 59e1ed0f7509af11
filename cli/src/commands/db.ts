import { stat } from "node:fs/promises";
import { dirname } from "node:path";
import { exportInstallation, importInstallation, summarizeInstallation } from "@zonda/engine/archive";
import { OutputStore } from "@zonda/engine/outputs";
import { openArchive, type RowCounts } from "@zonda/prisma/archive-format";
import { openDatabase, openStore } from "@zonda/prisma/database";
import { readMigrations } from "@zonda/prisma/migrations";
import { keyAdvice } from "../database/key-advice.ts";
import { findTarget } from "../database/target.ts";
import { UsageError } from "../input/usage-error.ts";
import { developmentEnv } from "../settings/dot-env.ts";
import { printJson, stderr, stdout } from "../terminal/screen.ts";
import { count, inline, paint } from "../terminal/text.ts";
import type { JsonOption } from "../usage/options.ts";
import { outputSettings } from "../wiring/outputs.ts";

export interface ImportOptions extends JsonOption {
  source?: string;
}

export async function migrateDatabase({ json }: JsonOption): Promise<void> {
  using target = findTarget({ mayBeNew: false });
  await using _database = await openDatabase(target.location, {
    onMigrating: (message) => stderr.print(message),
    onWarning: warn,
  });
  const migration = (await readMigrations()).at(-1)?.name;
  if (json) return printJson({ migration });
  stdout.print(`The tables of ${target.name} are up to date, at ${migration}.`);
}

export async function exportDatabase(file: string, { json }: JsonOption): Promise<void> {
  await refuseBadPlace(file);
  using target = findTarget({ mayBeNew: false });
  const outside = outputSettings(target.settings, developmentEnv());
  using outputs = outside && (await OutputStore.at(outside));
  const { pool, close, warning } = await openStore({ ...target.location, onlyReads: true }, () => {});
  if (warning) warn(warning);
  try {
    const { rows, foreign } = await exportInstallation(pool, file, outputs);
    const { keyIds, liveWorkers } = await summarizeInstallation(pool);
    if (foreign.length > 0) warn(`These tables are not Zonda's, and were left out: ${inline(foreign.join(", "))}.`);
    // An embedded database was ours alone, so its workers are dead whatever their leases say.
    if (liveWorkers > 0 && "url" in target.location) {
      warn(
        "Workers are running. A database made from this file will repeat what they do from now on. To move, stop them and export again.",
      );
    }
    if (json) return printJson({ file, rows, keyIds });
    stdout.print(
      `Exported ${amount(rows)} from ${target.name} to ${inline(file)}.\n${keyAdvice(keyIds, target.settings)}`,
    );
  } finally {
    await close();
  }
}

export async function importDatabase(file: string, { json, source }: ImportOptions): Promise<void> {
  const archive = await openArchive(file);
  using target = findTarget({ mayBeNew: true });
  const { pool, close, warning } = await openStore(target.location, () => {});
  if (warning) warn(warning);
  const { rows, keyIds, sources, runningAttempts } = await importInstallation(pool, archive, source).finally(close);
  if (runningAttempts > 0) {
    warn(`${count(runningAttempts, "attempt")} had not ended at the export, and will count as failed. Retries apply.`);
  }
  if (json) return printJson({ file, rows, keyIds });
  const made = inline(archive.header.madeAt);
  stdout.print(`Imported ${amount(rows)}, as of ${made}, into ${target.name}.\n${keyAdvice(keyIds, target.settings)}`);
  if (sources.length > 0)
    stdout.print(`Only their own source can deploy its DAGs again: ${inline(sources.join(", "))}.`);
}

async function refuseBadPlace(file: string): Promise<void> {
  const [old, folder] = await Promise.all([file, dirname(file)].map((path) => stat(path).catch(() => undefined)));
  if (file === "-" || (old && !old.isFile())) throw new UsageError(`An export goes to a file, and ${file} is not one.`);
  if (!folder?.isDirectory()) throw new UsageError(`There is no folder ${dirname(file)}.`);
}

function amount(rows: RowCounts): string {
  const total = Object.values(rows).reduce((sum, number) => sum + number, 0);
  return `${count(rows.Dag ?? 0, "DAG")} and ${count(rows.DagRun ?? 0, "run")} (${count(total, "row")} in all)`;
}

function warn(message: string): void {
  stderr.print(`${paint("yellow", "warning:")} ${message}`);
}
