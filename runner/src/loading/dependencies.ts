import { statSync } from "node:fs";
import { dirname } from "node:path";
import { stampOf } from "../protocol/paths.ts";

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
  readonly #candidates = new Map<string, string | undefined>();
  readonly #conditions: (() => boolean)[] = [];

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

  /** For what is not a path. The load is out of date once this no longer holds. */
  addCondition(holds: () => boolean): void {
    this.#conditions.push(holds);
  }

  /** Notes a place where something that is missing could appear. It counts only after `includeCandidates`. */
  addCandidate(path: string): void {
    if (!this.#candidates.has(path)) this.#candidates.set(path, stampOf(path));
  }

  includeCandidates(): void {
    for (const [path, stamp] of this.#candidates) this.addStamped(path, stamp);
  }

  haveChanged(stampNow: typeof stampOf): boolean {
    return (
      [...this.#stamps].some(([path, stamp]) => stampNow(path) !== stamp) || !this.#conditions.every((holds) => holds())
    );
  }
}
