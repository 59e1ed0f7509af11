import { statSync } from "node:fs";
import { dirname } from "node:path";

/** Changes whenever what is at a path is written, replaced, made or removed. A folder's changes with its list of names. */
export function stampOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.ino}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return stampOf(path) !== undefined && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

/** A folder and each above it. */
export function upFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))];
}

/** The paths on which the load of one file depended, present or not, and how each was before it was used. */
export class Dependencies {
  readonly #stamps = new Map<string, string | undefined>();
  readonly #leads = new Map<string, string | undefined>();

  get paths(): Iterable<string> {
    return this.#stamps.keys();
  }

  /** Returns whether anything is there. */
  add(path: string): boolean {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
    return this.#stamps.get(path) !== undefined;
  }

  /** For a path that a runner used, and stamped before it did. */
  addStamped(path: string, stamp: string | undefined): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp);
  }

  /** Notes a place where something that is missing could appear. It counts only after `followLeads`. */
  addLead(path: string): void {
    if (!this.#leads.has(path)) this.#leads.set(path, stampOf(path));
  }

  followLeads(): void {
    for (const [path, stamp] of this.#leads) if (!this.#stamps.has(path)) this.#stamps.set(path, stamp);
  }

  haveChanged(stampNow: typeof stampOf): boolean {
    return [...this.#stamps].some(([path, stamp]) => stampNow(path) !== stamp);
  }
}
