import type { Command } from "commander";
import type { BackfillOptions } from "../commands/backfills.ts";
import { type JsonOption, jsonOption, limitOption, paramsOption, wholeNumber, withExamples } from "./options.ts";

const commands = (): Promise<typeof import("../commands/backfills.ts")> => import("../commands/backfills.ts");

export function addBackfillCommands(zonda: Command): void {
  const backfill = zonda
    .command("backfill")
    .summary("run a range of past dates")
    .description(
      "Runs a DAG for each of its logical dates in a range, a few at a time, whether or not it is paused. " +
        "Dates that have succeeded are left alone. Both dates are included, and are read in the DAG's time zone.",
    )
    .argument("<dag>", "the DAG's id")
    .requiredOption("-s, --start <date>", "the first logical date")
    .requiredOption("-e, --end <date>", "the last logical date")
    .addOption(paramsOption())
    .option("--concurrency <number>", "how many of its runs at once (default: 4)", wholeNumber(1, 100_000))
    .option("--rerun", "also run the dates that have succeeded")
    .option("--mark-success", "make the runs successful, and execute nothing")
    .option("--dry-run", "only say what would be done with each date")
    .option("--wait", "follow it to its end, and exit with 1 unless every date succeeds")
    .addOption(jsonOption())
    .action(async (dagId: string, options: BackfillOptions) => (await commands()).backfill(dagId, options));
  withExamples(
    backfill,
    "zonda backfill orders -s 2026-03-01 -e 2026-03-31 --dry-run",
    "zonda backfill orders -s 2026-03-01 -e 2026-03-31 --concurrency 8 --wait",
  );

  const backfills = zonda.command("backfills").description("list and cancel backfills");
  backfills
    .command("list")
    .description("list backfills with their progress, newest first")
    .argument("[dag]", "the DAG's id (default: every DAG)")
    .addOption(limitOption())
    .addOption(jsonOption())
    .action(async (dagId: string | undefined, options: JsonOption & { limit: number }) =>
      (await commands()).listBackfills(dagId, options),
    );
  backfills
    .command("cancel")
    .description("cancel a backfill's runs, and make no more")
    .argument("<backfill>", "the backfill's id")
    .addOption(jsonOption())
    .action(async (id: string, options: JsonOption) => (await commands()).cancelBackfill(id, options));
}
