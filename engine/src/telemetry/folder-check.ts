import { randomBytes, randomUUID } from "node:crypto";
import { open, rm, statfs } from "node:fs/promises";
import { join } from "node:path";

const FRESH_MS = 250;
const LOW_BYTES = 2 ** 20;
const LOW_FILES = 16;

/** Tells whether a folder's disk is full, however often it is asked, at next to no cost while it is not. */
export class FolderCheck {
  readonly path: string;
  #answer: Promise<boolean> | undefined;

  constructor(path: string) {
    this.path = path;
  }

  /** False for a folder that is missing or forbidden: its user may never need it. */
  isFull(): Promise<boolean> {
    return (this.#answer ??= this.#look()
      .then(
        () => false,
        ({ code }: NodeJS.ErrnoException) => code === "ENOSPC" || code === "EDQUOT",
      )
      .finally(() => setTimeout(() => (this.#answer = undefined), FRESH_MS).unref()));
  }

  /** A write has the last word, since root may use more than is called available. */
  async #look(): Promise<void> {
    const { blocks, bavail, bsize, files, ffree } = await statfs(this.path);
    const isLow = (blocks > 0 && bavail * bsize < LOW_BYTES) || (files > 0 && ffree < LOW_FILES);
    if (!isLow) return;
    const path = join(this.path, `zonda-${randomUUID()}`);
    const file = await open(path, "wx", 0o600);
    try {
      await rm(path);
      await file.writeFile(randomBytes(LOW_BYTES / 4));
    } finally {
      await file.close();
    }
  }
}
