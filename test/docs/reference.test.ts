import type { Command } from "commander";
import { expect, test } from "vitest";
import { program } from "../../cli/src/program.ts";
import { SETTING_NAMES, unknownSettings } from "../../cli/src/settings/settings.ts";
import { PAGES, readPage, rowsUnder } from "./pages.ts";

/** Each command that the help lists and that has no subcommands, as its row of the reference. */
function rowsOf(command: Command, path: string): string[] {
  const listed = command.createHelp().visibleCommands(command);
  const subcommands = command.commands.filter((each) => listed.includes(each));
  if (subcommands.length > 0) return subcommands.flatMap((each) => rowsOf(each, `${path} ${each.name()}`));
  const options = command.options.map(({ flags }) => `\`${flags}\``);
  return [`| \`${path}\` | ${options.join(", ") || "none"} |`];
}

test("the reference lists exactly the commands and their options", () => {
  expect(rowsUnder("docs/command.md", "Every option").toSorted()).toEqual(rowsOf(program(), "zonda").toSorted());
});

test("the reference lists exactly the settings", () => {
  const firstCells = rowsUnder("docs/production.md", "Settings").map((row) => row.split("|")[1]);
  expect(firstCells.join().match(/\w+/g)?.toSorted()).toEqual(SETTING_NAMES.toSorted());
});

test("no page names a setting that Zonda does not read", () => {
  const names = PAGES.flatMap((page) => readPage(page).match(/\bZONDA_[A-Z]\w*/g) ?? []);
  // That one is read by the driver suite.
  const named = names.filter((name) => name !== "ZONDA_TEST_SQL");
  expect(named).toContain("ZONDA_URL");
  expect(unknownSettings(Object.fromEntries(named.map((name) => [name, "set"])))).toEqual([]);
});
