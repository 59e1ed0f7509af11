import { createHash } from "node:crypto";
import { statSync } from "node:fs";

export interface Matches {
  /** Absolute, and sorted. */
  files: string[];
  /** Differs whenever a file is written, added or removed. */
  fingerprint: string;
  /** The latest change to any of them, in epoch milliseconds. */
  changedAt: number;
}

export async function matchFiles(glob: string): Promise<Matches> {
  const tinyglobby = await import("tinyglobby");
  // In a path that someone typed, as in "report (1).csv", these are no pattern.
  const escaped = glob.replace(/(?<!\\)[()]/g, "\\$&");
  const files = (await tinyglobby.glob(escaped, { absolute: true, expandDirectories: false })).sort();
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
