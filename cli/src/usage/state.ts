import { type Command, Option } from "commander";
import type { ResetOptions, StateOptions } from "../commands/state.ts";
import { jsonOption, withExamples } from "./options.ts";

export function addStateCommands(zonda: Command): void {
  const state = zonda.command("state").description("see and reset what tasks keep in ctx.state");
  withExamples(state, "zonda state list sync", "zonda state reset sync cursor --key acme");

  state
    .command("list")
    .description("list a DAG's state, with the run that set each value")
    .argument("<dag>", "the DAG's id")
    .argument("[name]", "only this name")
    .option("--key <key>", "only that of this key")
    .addOption(jsonOption())
    .action(async (dagId: string, name: string | undefined, options: StateOptions) =>
      (await import("../commands/state.ts")).listState(dagId, name, options),
    );
  state
    .command("reset")
    .description("unset a DAG's state, so that its next run starts afresh")
    .argument("<dag>", "the DAG's id")
    .argument("[name]", "only this name")
    .option("--key <key>", "that of this key")
    .addOption(new Option("--all-keys", "that of every key").conflicts("key"))
    .option("-y, --yes", "do not ask first")
    .addOption(jsonOption())
    .action(async (dagId: string, name: string | undefined, options: ResetOptions) =>
      (await import("../commands/state.ts")).resetState(dagId, name, options),
    );
}
