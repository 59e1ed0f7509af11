import { createHash } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";

export interface Matches {
  /** Absolute, and sorted. */
  files: string[];
  /** Differs whenever a file is written, added or removed. */
  fingerprint: string;
  /** The latest change to any of them, in epoch milliseconds. */
  changedAt: number;
}

export async function matchFiles(glob: string): Promise<Matches> {
  const files = existsSync(glob) && statSync(glob).isFile() ? [resolve(glob)] : await filesLike(glob);
  const hash = createHash("sha256");
  let changedAt = 0;
  for (const file of files) {
    const stats = statSync(file, { throwIfNoEntry: false });
    hash.update(JSON.stringify([file, stats?.size, stats?.mtimeMs]));
    // Not mtime, which a copy may set to that of its source.
    changedAt = Math.max(changedAt, stats?.ctimeMs ?? Date.now());
  }
  return { files, fingerprint: hash.digest("hex"), changedAt };
}

async function filesLike(glob: string): Promise<string[]> {
  const tinyglobby = await import("tinyglobby");
  // In a path that someone typed, as in "report (1).csv", round brackets are no pattern.
  const escaped = glob.replaceAll(sep, "/").replace(/(?<!\\)[()]/g, "\\$&");
  const found = await tinyglobby.glob(escaped, { absolute: true, expandDirectories: false });
  return found.map((file) => resolve(file)).sort();
}
