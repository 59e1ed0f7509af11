import type { Command } from "commander";
import { type JsonOption, jsonOption, withExamples } from "./options.ts";

export function addWorkerCommands(zonda: Command): void {
  const workers = zonda.command("workers").description("list workers");
  withExamples(workers, "zonda workers list");

  workers
    .command("list")
    .description("list the workers, each with its queues and its load")
    .addOption(jsonOption())
    .action(async (options: JsonOption) => (await import("../commands/workers.ts")).listWorkers(options));
}
