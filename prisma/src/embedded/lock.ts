import { closeSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { FolderInUseError } from "./folder-in-use-error.ts";

/**
 * Two PGlites would open one folder without complaint, and corrupt it. The lock belongs to the open file, so the
 * operating system frees it however the process ends. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const file = openSync(join(folder, "pglite.lock"), "a");
  try {
    if (!tryLock(file)) throw new FolderInUseError(folder);
  } catch (error) {
    closeSync(file);
    throw error;
  }
  return () => closeSync(file);
}
