import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@zonda/core/errors";
import ignore, { type Ignore } from "ignore";
import { stampOf } from "../protocol/paths.ts";
import { isFolder } from "./dependencies.ts";

const IGNORE_FILES = [".airflowignore", ".zondaignore"];
export const CODE_FILE = /\.([cm]?[jt]s|[jt]sx)$/;
const NEVER_A_DAG = /\.d\.[cm]?ts$|\.(test|spec)\./;
/** What is common in a regular expression and has no use in a glob: anchors, `|`, escapes, repeats and most `.*`. */
const LOOKS_LIKE_REGEX = /^\^|\$$|\||\\[.dw]|[.\])]\+|\]\{|^\.\*\/?[\w-]|[-_/]\.\*(?!\.)/;

export interface Listing {
  /** From the root, with forward slashes, sorted. */
  files: string[];
  /** The real path of each folder that was looked in. */
  folders: string[];
}

interface Rules {
  /** Of the folder whose ignore files these are. */
  prefix: string;
  matcher: Ignore;
}

/** Finds the files that may define DAGs. */
export function discover(root: string): Listing {
  const listing: Listing = { files: [], folders: [] };
  const visit = (folder: string, prefix: string, outerRules: Rules[], within: string[]): void => {
    // A link may lead back to a folder above it.
    if (within.includes(folder)) return;
    listing.folders.push(folder);
    const entries = readdirSync(folder, { withFileTypes: true });
    const rules = [...outerRules, ...rulesIn(folder, prefix, entries)];
    for (const entry of entries) {
      if (isHidden(entry.name)) continue;
      const path = join(folder, entry.name);
      const name = prefix + entry.name;
      if (entry.isSymbolicLink() && stampOf(path) === undefined) continue;
      const kind = entry.isSymbolicLink() ? statSync(path) : entry;
      if (kind.isDirectory()) {
        if (!isIgnored(`${name}/`, rules)) visit(realpathSync.native(path), `${name}/`, rules, [...within, folder]);
      } else if (kind.isFile() && mayDefineDags(entry.name) && !isIgnored(name, rules)) listing.files.push(name);
    }
  };
  visit(root, "", [], []);
  listing.files.sort();
  return listing;
}

/** Whether a change to this name, in a folder that was looked in, could change what is found. */
export function affectsListing(folder: string, name: string): boolean {
  if (IGNORE_FILES.includes(name)) return true;
  if (isHidden(name)) return false;
  return mayDefineDags(name) || isFolder(join(folder, name));
}

function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

function mayDefineDags(name: string): boolean {
  return CODE_FILE.test(name) && !NEVER_A_DAG.test(name);
}

function rulesIn(folder: string, prefix: string, entries: Dirent[]): Rules[] {
  return IGNORE_FILES.filter((file) => entries.some(({ name }) => name === file)).map((file) => {
    const text = new TextDecoder().decode(readFileSync(join(folder, file)));
    const patterns = file === ".airflowignore" ? airflowGlobs(text, join(folder, file)) : text;
    return { prefix, matcher: ignore({ ignorecase: false }).add(patterns) };
  });
}

/** Airflow may be set to read regular expressions. As globs they would match nothing, and retired DAGs would run. */
function airflowGlobs(text: string, path: string): string {
  // Airflow also lets a comment follow a pattern.
  const globs = text.replace(/[ \t]*#.*/g, "");
  for (const [index, line] of globs.split("\n").entries()) {
    const pattern = line.trim();
    if (!LOOKS_LIKE_REGEX.test(pattern)) continue;
    const advice = "Write it as in .gitignore, such as *_old.ts or drafts/. If it is a glob, move it to .zondaignore.";
    throw new Refusal("INVALID", `${path}:${index + 1}: ${pattern} looks like a regular expression. ${advice}`);
  }
  return globs;
}

/** The deepest file that speaks of a path decides. */
function isIgnored(path: string, rules: Rules[]): boolean {
  const verdicts = rules.map(({ prefix, matcher }) => matcher.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
