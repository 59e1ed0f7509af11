import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";

export const ROOT = join(import.meta.dirname, "..", "..");

/** By their paths from the root. */
export const PAGES = globSync(["*.md", "docs/*.md", "examples/**/README.md"], { cwd: ROOT }).toSorted();

export function readPage(page: string): string {
  return readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");
}

/** The rows of the tables under a second-level heading that start with code. */
export function rowsUnder(page: string, heading: string): string[] {
  const section = readPage(page)
    .split(/^## /m)
    .find((each) => each.startsWith(`${heading}\n`));
  if (!section) throw new Error(`${page} has no section "${heading}".`);
  return section.split("\n").filter((line) => line.startsWith("| `"));
}
