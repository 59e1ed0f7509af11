import type { Command } from "commander";
import type { UpdateOptions } from "../commands/assets.ts";
import { type JsonOption, jsonOption, withExamples } from "./options.ts";

export function addAssetCommands(zonda: Command): void {
  const assets = zonda.command("assets").description("list and update assets");
  withExamples(assets, "zonda assets list", `zonda assets update s3://uploads --data '{"file": "a.csv"}' --id a.csv`);

  assets
    .command("list")
    .description("list the assets, with the DAGs that update them and those that they schedule")
    .addOption(jsonOption())
    .action(async (options: JsonOption) => (await import("../commands/assets.ts")).listAssets(options));
  assets
    .command("update")
    .description("update an asset, and so start the DAGs that it schedules")
    .argument("<uri>", "the asset's URI")
    .option("--data <json>", "what the tasks of those runs read")
    .option("--id <id>", "the update's id; a second update with the same one counts once")
    .addOption(jsonOption())
    .action(async (uri: string, options: UpdateOptions) =>
      (await import("../commands/assets.ts")).updateAsset(uri, options),
    );
}
