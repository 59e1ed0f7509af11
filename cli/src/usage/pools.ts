import { LIMITS } from "@zonda/core/limits";
import type { Command } from "commander";
import type { PoolOptions } from "../commands/pools.ts";
import type { ImportOptions } from "../commands/secrets.ts";
import { type JsonOption, jsonOption, wholeNumber, withExamples } from "./options.ts";

export function addPoolCommands(zonda: Command): void {
  const pools = zonda.command("pools").description("list, set, delete, import and export pools");
  withExamples(pools, "zonda pools set warehouse 4", "zonda pools set crm 10 --rate 100/1m", "zonda pools list");

  pools
    .command("list")
    .description("list the pools, with the slots in use")
    .addOption(jsonOption())
    .action(async (options: JsonOption) => (await import("../commands/pools.ts")).listPools(options));
  pools
    .command("set")
    .description("make a pool, or change its slots or its rate")
    .argument("<name>", "the pool's name")
    .argument("<slots>", "how many; with 0, nothing more starts in it", wholeNumber(0, LIMITS.poolSlots))
    .option("--rate <rate>", "how many calls may start in what time, as in 100/1m; none removes it")
    .option("--description <text>", "what it is for")
    .addOption(jsonOption())
    .action(async (name: string, slots: number, options: PoolOptions) =>
      (await import("../commands/pools.ts")).setPool(name, slots, options),
    );
  pools
    .command("delete")
    .description("delete a pool that no run is using")
    .argument("<name>", "the pool's name")
    .addOption(jsonOption())
    .action(async (name: string, options: JsonOption) =>
      (await import("../commands/pools.ts")).deletePool(name, options),
    );
  pools
    .command("import")
    .description("store all the pools in an export of Zonda or Airflow, or in Astro's settings, or none")
    .argument("<file>", "JSON or YAML; - for standard input")
    .option("--overwrite", "also change those that are already stored")
    .addOption(jsonOption())
    .action(async (file: string, options: ImportOptions) =>
      (await import("../commands/pools.ts")).importPools(file, options),
    );
  pools
    .command("export")
    .description("write them all as JSON, which Zonda and Airflow can import")
    .argument("<file>", "- for standard output")
    .addOption(jsonOption())
    .action(async (file: string, options: JsonOption) =>
      (await import("../commands/pools.ts")).exportPools(file, options),
    );
}
