import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";

export interface DistFile {
  path: string;
  contents: string | Uint8Array;
}

/**
 * Replaces each file in one step, in order, and deletes nothing: a process that is running from dist/ may yet import a
 * chunk of the build that it started with.
 */
export async function writeDist(files: DistFile[]): Promise<void> {
  for (const { path, contents } of files) {
    const aside = `${path}.${process.pid}.tmp`;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(aside, contents, { mode: path === resolve("dist", "cli.js") ? 0o755 : 0o644 });
    await rename(aside, path);
  }
}

/** Deletes what earlier builds left, so that it is not packed. */
export async function pruneDist(currentPaths: string[], folder = "dist"): Promise<void> {
  const current = new Set(currentPaths.map((path) => resolve(path)));
  for (const path of await filesUnder(folder)) {
    if (!current.has(resolve(path))) await rm(path);
  }
}

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}
