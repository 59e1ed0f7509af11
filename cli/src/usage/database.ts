import { parseDuration } from "@zonda/core/time";
import { type Command, InvalidArgumentError } from "commander";
import type { ImportOptions } from "../commands/db.ts";
import type { CleanOptions } from "../commands/db-clean.ts";
import { type JsonOption, jsonOption, sourceName, withExamples } from "./options.ts";

export function addDatabaseCommands(zonda: Command): void {
  const db = zonda
    .command("db")
    .summary("migrate, export, import or clean the database")
    .description("Works on the database itself: that of ZONDA_DATABASE_URL, or else the embedded one in ./.zonda.");
  withExamples(
    db,
    "zonda db export backup.zonda",
    "zonda db import backup.zonda",
    "zonda db clean --older-than 90d --dry-run",
  );

  db.command("migrate")
    .description("bring its tables up to date, as a server also does when it starts")
    .addOption(jsonOption())
    .action(async (options: JsonOption) => (await import("../commands/db.ts")).migrateDatabase(options));
  db.command("export")
    .description("write all of it, as of one instant, to a file that only you can read")
    .argument("<file>", "where to write")
    .addOption(jsonOption())
    .action(async (file: string, options: JsonOption) =>
      (await import("../commands/db.ts")).exportDatabase(file, options),
    );
  db.command("import")
    .description("fill an empty database from an export: all of it, or nothing")
    .argument("<file>", "from `zonda db export`, of this version or an earlier one")
    .option(
      "--source <name>",
      "give every DAG to this source: default for `zonda deploy`, dev for `zonda dev`",
      sourceName,
    )
    .addOption(jsonOption())
    .action(async (file: string, options: ImportOptions) =>
      (await import("../commands/db.ts")).importDatabase(file, options),
    );
  db.command("clean")
    .description("delete old finished runs, and what then is not needed")
    .requiredOption("--older-than <duration>", "how long ago a run must have ended, such as 90d", duration)
    .option("--dag <id>", "only this DAG's")
    .option("--dry-run", "count what would go, and change nothing")
    .option("-y, --yes", "do not ask first")
    .addOption(jsonOption())
    .action(async (options: CleanOptions) => (await import("../commands/db-clean.ts")).cleanDatabase(options));
}

function duration(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw new InvalidArgumentError(error instanceof Error ? error.message : String(error));
  }
}
