import { type FSWatcher, lstatSync, readlinkSync, type Stats, watch } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { cached } from "../protocol/cached.ts";
import { affectsListing } from "./discover.ts";

/** What matters in one real folder. */
interface Interest {
  names: Set<string>;
  /** Whether DAG files are looked for in it. */
  isListed?: boolean;
  anyName?: boolean;
}

export interface Watched {
  /** Each matters whether it is there or not, and so does every link on the way to it. */
  paths: Iterable<string>;
  /** Where DAG files are looked for. */
  folders: string[];
  /** The way to it matters, but not what it holds. */
  root: string;
}

/**
 * Says when something may have changed, and no more than that. It watches folders and never files, since a file's
 * watch is lost when an editor renames a new file over it, and a file that is missing can have none.
 */
export class PathWatcher {
  readonly #onHint: () => void;
  readonly #onError: (error: Error) => void;
  readonly #watchers = new Map<string, FSWatcher>();
  #interests = new Map<string, Interest>();

  constructor(onHint: () => void, onError: (error: Error) => void) {
    this.#onHint = onHint;
    this.#onError = onError;
  }

  update(watched: Watched): void {
    const before = this.#interests;
    this.#interests = interestsOf(watched);
    for (const folder of this.#watchers.keys()) if (!this.#interests.has(folder)) this.#unwatch(folder);
    let isNew = false;
    for (const [folder, interest] of this.#interests) {
      if (!this.#watchers.has(folder) && this.#watch(folder)) isNew = true;
      if (!covers(before.get(folder), interest)) isNew = true;
    }
    // It may have changed between being read and being watched.
    if (isNew) this.#onHint();
  }

  close(): void {
    for (const folder of this.#watchers.keys()) this.#unwatch(folder);
  }

  #watch(folder: string): boolean {
    try {
      const watcher = watch(folder, (event, name) => this.#notice(folder, event, name));
      this.#watchers.set(folder, watcher);
      watcher.on("error", () => this.#notice(dirname(folder), "rename", basename(folder)));
      return true;
    } catch (error) {
      // One that is gone, or is a folder above that may only be passed through, needs no watch.
      const isHarmless = error instanceof Error && "code" in error && /^E(NOENT|ACCES|PERM)$/.test(String(error.code));
      if (!isHarmless) this.#onError(new Error(`Changes in ${folder} cannot be watched: ${String(error)}`));
      return false;
    }
  }

  #unwatch(folder: string): void {
    this.#watchers.get(folder)?.close();
    this.#watchers.delete(folder);
  }

  #notice(folder: string, event: string, name: string | null): void {
    const interest = this.#interests.get(folder);
    if (name === null || !interest) return this.#onHint();
    const path = join(folder, name);
    if (event === "rename" && this.#watchers.has(path)) {
      // These follow the folders that were there, and others may now have their names.
      for (const each of this.#watchers.keys()) if (`${each}${sep}`.startsWith(path + sep)) this.#unwatch(each);
    }
    const { names, isListed, anyName } = interest;
    if (names.has(folded(name)) || (anyName && event === "rename") || (isListed && affectsListing(folder, name)))
      this.#onHint();
  }
}

/** On macOS and Windows an import may spell a name otherwise than the disk does. Elsewhere this costs a spare hint. */
function folded(name: string): string {
  return name.normalize().toLowerCase();
}

function covers(old: Interest | undefined, now: Interest): boolean {
  if (!old || (now.isListed && !old.isListed) || (now.anyName && !old.anyName)) return false;
  return [...now.names].every((name) => old.names.has(name));
}

function interestsOf({ paths, folders, root }: Watched): Map<string, Interest> {
  const interests = new Map<string, Interest>();
  const interestIn = (folder: string): Interest => cached(interests, folder, () => ({ names: new Set<string>() }));

  const followed = new Map<string, string | undefined>();
  /** Takes an interest in each step of the way to a path. Gives its real path if it is a folder. */
  const follow = (path: string): string | undefined => {
    if (dirname(path) === path) return path;
    if (followed.has(path)) return followed.get(path);
    // Also what ends a loop of links.
    followed.set(path, undefined);
    const parent = follow(dirname(path));
    if (parent === undefined) return undefined;
    interestIn(parent).names.add(folded(basename(path)));
    const step = join(parent, basename(path));
    const { stats, target } = lookAt(step);
    const real = target === undefined ? (stats?.isDirectory() ? step : undefined) : follow(resolve(parent, target));
    followed.set(path, real);
    return real;
  };

  follow(root);
  for (const folder of folders) if (follow(folder)) interestIn(folder).isListed = true;
  for (const path of paths) {
    const folder = follow(path);
    if (folder !== undefined) interestIn(folder).anyName = true;
  }
  return interests;
}

function lookAt(path: string): { stats?: Stats; target?: string } {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return { stats, target: stats?.isSymbolicLink() ? readlinkSync(path) : undefined };
  } catch {
    return {};
  }
}
