import type { Command } from "commander";
import { type JsonOption, jsonOption, withExamples } from "./options.ts";

export function addDagCommands(zonda: Command): void {
  const dags = zonda.command("dags").description("list and show DAGs");
  withExamples(dags, "zonda dags list", "zonda dags show orders --json");

  dags
    .command("list")
    .description("list the DAGs, each with its latest run")
    .addOption(jsonOption())
    .action(async (options: JsonOption) => (await import("../commands/dags.ts")).listDags(options));

  dags
    .command("show")
    .description("show a DAG's tasks and params")
    .argument("<dag>", "the DAG's id")
    .addOption(jsonOption())
    .action(async (dagId: string, options: JsonOption) =>
      (await import("../commands/dags.ts")).showDag(dagId, options),
    );
}
