import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@zonda/core/errors";
import ignore, { type Ignore } from "ignore";
import { stampOf } from "../protocol/paths.ts";

/** What is common in a regular expression and has no use in a glob: anchors, `|`, escapes, repeats and most `.*`. */
const LOOKS_LIKE_REGEX = /^\^|\$$|\||\\[.dw]|[.\])]\+|\]\{|^\.\*\/?[\w-]|[-_/]\.\*(?!\.)/;

/** What a Python virtualenv or a conda environment has at its top. */
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

export interface Found {
  /** From the root, with forward slashes. A folder's ends in one, but the root's is empty. */
  name: string;
  /** Real, for a folder. */
  path: string;
  isFolder: boolean;
}

interface Rules {
  /** Of the folder whose ignore files these are. */
  prefix: string;
  matcher: Ignore;
}

/** Each folder and then what it holds, through links, without what is hidden, installed or named in an ignore file. */
export function walk(root: string, ignoreFiles: readonly string[]): Generator<Found> {
  function* visit(folder: string, prefix: string, outerRules: Rules[], within: string[]): Generator<Found> {
    // A link may lead back to a folder above it.
    if (within.includes(folder)) return;
    const entries = readdirSync(folder, { withFileTypes: true });
    if (prefix !== "" && entries.some(({ name }) => ENVIRONMENT_MARKS.includes(name))) return;
    yield { name: prefix, path: folder, isFolder: true };
    const rules = [...outerRules, ...rulesIn(folder, prefix, entries, ignoreFiles)];
    for (const entry of entries) {
      if (isHidden(entry.name)) continue;
      const path = join(folder, entry.name);
      const name = prefix + entry.name;
      if (entry.isSymbolicLink() && stampOf(path) === undefined) continue;
      const kind = entry.isSymbolicLink() ? statSync(path) : entry;
      if (kind.isDirectory()) {
        if (!isIgnored(`${name}/`, rules))
          yield* visit(realpathSync.native(path), `${name}/`, rules, [...within, folder]);
      } else if (kind.isFile() && !isIgnored(name, rules)) yield { name, path, isFolder: false };
    }
  }
  return visit(root, "", [], []);
}

export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__pycache__";
}

function rulesIn(folder: string, prefix: string, entries: Dirent[], ignoreFiles: readonly string[]): Rules[] {
  return ignoreFiles
    .filter((file) => entries.some(({ name }) => name === file))
    .map((file) => {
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
