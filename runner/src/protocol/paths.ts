// How both sides write paths, and tell whether a file has changed.
import { statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** As paths are stored: from the DAG folder, with forward slashes. */
export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/");
}

export function isPath(specifier: string): boolean {
  return /^\.\.?([\\/]|$)/.test(specifier) || isAbsolute(specifier);
}

export function isZonda(specifier: string): boolean {
  return specifier === "zonda" || specifier.startsWith("zonda/");
}

/** Changes whenever what is at a path is written, replaced, made or removed. A folder's changes with its list of names. */
export function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;
  } catch {
    return undefined;
  }
}
