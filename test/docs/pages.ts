import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { CHECKOUT } from "../support/cli.ts";

/** By their paths from the root. */
export const PAGES = globSync(["*.md", "docs/*.md", "examples/**/README.md"], { cwd: CHECKOUT }).toSorted();

export function readPage(page: string): string {
  return readFileSync(join(CHECKOUT, page), "utf8").replaceAll("\r\n", "\n");
}

/** The rows of the tables under a second-level heading that start with code. */
export function rowsUnder(page: string, heading: string): string[] {
  const section = readPage(page)
    .split(/^## /m)
    .find((each) => each.startsWith(`${heading}\n`));
  if (!section) throw new Error(`${page} has no section "${heading}".`);
  return section.split("\n").filter((line) => line.startsWith("| `"));
}
