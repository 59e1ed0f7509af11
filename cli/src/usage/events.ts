import type { Command } from "commander";
import type { ListOptions, SendOptions } from "../commands/events.ts";
import { jsonOption, limitOption, withExamples } from "./options.ts";

export function addEventCommands(zonda: Command): void {
  const events = zonda.command("events").description("send and list the events that tasks wait for");
  withExamples(events, `zonda events send order.paid --key 42 --data '{"cents": 995}'`, "zonda events list order.paid");

  events
    .command("send")
    .description("send an event, which ends the waits for it")
    .argument("<name>", "the event's name")
    .option("--key <key>", "what it is about; only waits with the same key get it")
    .option("--data <json>", "the output of the tasks that wait for it")
    .option("--id <id>", "the same event sent again with this id counts once")
    .addOption(jsonOption())
    .action(async (name: string, options: SendOptions) =>
      (await import("../commands/events.ts")).sendEvent(name, options),
    );
  events
    .command("list")
    .description("list the events that are kept, newest first, with the tasks that got them")
    .argument("[name]", "only those with this name")
    .option("--key <key>", "only those with this key")
    .addOption(limitOption())
    .addOption(jsonOption())
    .action(async (name: string | undefined, options: ListOptions) =>
      (await import("../commands/events.ts")).listEvents(name, options),
    );
}
